/* Calls what 2.0.0's manual adds to the C library: client PACK.tgp CHANGING_MAP.tgr TOKEN */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tickgate.h>

#define EXPECT(condition) \
  ((condition)            \
       ? (void)0          \
       : (fprintf(stderr, "line %d: %s (%s)\n", __LINE__, #condition, tg_error()), exit(1)))
#define SAME(a, b) (strcmp(a, b) == 0)

static char bytes[1 << 20];
static const tg_view view = TG_VIEW_CONFIRMED;

static size_t load(const char* path) {
  FILE* file = fopen(path, "rb");
  EXPECT(file != NULL);
  size_t size = fread(bytes, 1, sizeof bytes, file);
  fclose(file);
  return size;
}

static tg_info info_of(tg_match* match) {
  tg_info info;
  EXPECT(tg_get_info(match, &info, sizeof info) == TG_OK);
  return info;
}

static void read_seats(tg_match* match) {
  tg_seat seats[2];
  tg_attribute stat;
  tg_outfit item;
  tg_chat chat;
  const char* title;

  EXPECT(tg_list_seats(match, seats, sizeof *seats, 2) == 2 && SAME(seats[0].name, "Ann"));
  EXPECT(seats[0].hero == info_of(match).hero && seats[1].team == 2);
  EXPECT(tg_list_seat_stats(match, 0, &stat, sizeof stat, 1) == 1 && SAME(stat.name, "dealt"));
  EXPECT(tg_list_loadout(match, 0, &item, sizeof item, 1) == 1 && SAME(item.skill, "boots"));
  EXPECT(tg_get_meta(match, "match", NULL, "title", &title) == TG_OK && SAME(title, "Every word"));
  EXPECT(tg_say(match, "hello", 0) == TG_OK && tg_ping(match, NULL, 1, 3, 4, 0) == TG_OK);
  EXPECT(tg_next_chat(match, &chat, sizeof chat) == 1 && SAME(chat.text, "hello"));
  EXPECT(tg_next_chat(match, &chat, sizeof chat) == 1 && chat.is_ping && chat.y == 4);
}

static void shop(tg_match* match, tg_unit_id hero) {
  tg_choice wares[2];
  tg_slot slot;
  tg_ability ability;
  tg_attribute cost;

  EXPECT(tg_list_choices(match, view, hero, "buy", wares, sizeof *wares, 2) == 2);
  EXPECT(SAME(wares[1].name, "charm") && tg_choose(match, wares[1].name) == TG_OK);
  EXPECT(tg_aim_end(match, 1, 1) == TG_OK && tg_set_button(match, "buy", 1) == TG_OK);
  EXPECT(tg_step(match, 2) == TG_OK);
  EXPECT(tg_list_slots(match, view, hero, &slot, sizeof slot, 1) == 1 && SAME(slot.skill, "charm"));
  EXPECT(tg_list_abilities(match, view, hero, &ability, sizeof ability, 1) == 8);
  EXPECT(tg_get_ability(match, view, hero, "item", &ability, sizeof ability) == TG_OK);
  EXPECT(ability.slot && ability.cooldown == 3 && ability.charges == 1 && !*ability.blocker);
  EXPECT(tg_list_costs(match, view, hero, "item", &cost, sizeof cost, 1) == 1 && cost.value == 5);
}

static void look_round(tg_match* match) {
  tg_unit units[64];
  tg_variable variable;
  tg_tag tag;
  uint8_t fog[2];
  int found = 0;

  EXPECT(info_of(match).has_fog && tg_is_in_fog(match, view, -100, -1500) == 1);
  EXPECT(tg_get_fog(match, view, -600, -1500, 1000, 1, 2, fog) == TG_OK);
  EXPECT(fog[0] == 255 && fog[1] == 0);
  EXPECT(tg_watch_team(match, 0) == TG_OK && tg_is_in_fog(match, view, -100, -1500) == 0);
  const int32_t count = tg_list_units(match, view, units, sizeof *units, 64);
  for (const tg_unit* unit = units; unit < units + count; ++unit) {
    if (SAME(unit->type, "performer")) {
      EXPECT(tg_list_variables(match, view, unit->id, &variable, sizeof variable, 1) == 1);
      EXPECT(variable.kind == TG_VARIABLE_UNIT && SAME(variable.name, "foe") && ++found);
    } else if (SAME(unit->type, "sorcerer")) {
      EXPECT(tg_list_tags(match, view, unit->id, &tag, sizeof tag, 1) >= 1 && ++found);
    }
  }
  EXPECT(found == 2);
}

static void play_offline(const char* pack) {
  const char* const names[] = {"Ann", NULL};
  const tg_outfit boots = {.slot = "item", .skill = "boots"};
  const tg_options options = {.pack = bytes,
                              .pack_size = load(pack),
                              .flags = TG_RECORD,
                              .seconds = 1,
                              .players = 1,
                              .name = "Final",
                              .names = names,
                              .outfits = &boots,
                              .outfit_size = sizeof boots,
                              .outfit_count = 1,
                              .bots = 1};
  tg_match* match;
  tg_match* again;
  const void* replay;
  size_t size;

  EXPECT(tg_open_offline(&options, sizeof options, &match) == TG_OK && tg_step(match, 1) == TG_OK);
  EXPECT(SAME(info_of(match).name, "Final"));
  read_seats(match);
  shop(match, info_of(match).hero);
  look_round(match);
  EXPECT(tg_step(match, 100) == TG_FINISHED);
  EXPECT(tg_open_rewind(match, 0.5, NULL, 0, &again) == TG_OK);
  EXPECT(info_of(again).frame < info_of(match).frame && tg_step(again, 100) == TG_FINISHED);
  tg_close(again);
  EXPECT(tg_get_replay(match, &replay, &size) == TG_OK);
  EXPECT(tg_open_replay(replay, size, NULL, 0, &again) == TG_OK);
  EXPECT(tg_step(again, 100) == TG_FINISHED);
  tg_close(again);
  tg_close(match);
}

static void watch(const char* replay) {
  tg_match* match;
  tg_wall wall;
  tg_status status;
  int cut = 0;
  int raised = 0;

  EXPECT(tg_open_replay(bytes, load(replay), NULL, 0, &match) == TG_OK);
  const int32_t walls = tg_list_walls(match, &wall, sizeof wall, 1);
  const uint64_t signature = info_of(match).walls_signature;
  EXPECT(wall.form == TG_FORM_BOUND && wall.blocks_walking);
  while ((status = tg_step(match, 1)) == TG_OK) {
    const int32_t now = tg_list_walls(match, &wall, sizeof wall, 1);
    EXPECT(now == walls || info_of(match).walls_signature != signature);
    cut |= now < walls;
    raised |= now > walls;
  }
  EXPECT(status == TG_FINISHED && cut && raised);
  printf("replay %" PRId64 "\n", info_of(match).frame);
  tg_close(match);
}

static void play_online(const char* token) {
  const tg_options options = {.flags = TG_KEEP_UNSEEN | TG_NO_SMOOTHING, .connect_timeout = 60};
  tg_match* match;
  uint64_t checksum;
  tg_status status = tg_connect(token, &options, sizeof options, &match);
  while (status == TG_OK) {
    tg_set_stick(match, "LeftStick", 0, 1);
    status = tg_poll(match, 0.016);
  }
  EXPECT(status == TG_FINISHED && tg_get_checksum(match, &checksum) == TG_OK);
  printf("checksum %016" PRIx64 "\n", checksum);
  tg_close(match);
}

int main(int argc, char** argv) {
  EXPECT(argc == 4 && strtol(tg_version(), NULL, 10) >= 2);
  play_offline(argv[1]);
  watch(argv[2]);
  play_online(argv[3]);
  return 0;
}
