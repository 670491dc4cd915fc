/* Calls the functions that the manual shows: client PACK.tgp REPLAY.tgr TOKEN */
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

static void read_world(tg_match* match, tg_unit_id hero) {
  const tg_view view = TG_VIEW_CONFIRMED;
  tg_unit units[8];
  tg_activity activities[8];
  const char* reason;

  EXPECT(tg_list_units(match, view, units, sizeof *units, 8) >= 6);
  EXPECT(units[0].id == hero && SAME(units[0].type, "mage") && SAME(units[0].state, "block"));
  EXPECT(tg_get_unit(match, view, hero, units, sizeof *units) == TG_OK);
  EXPECT(units->x == -100 && units->y == 0 && units->radius == 15 && units->seat == 0);
  EXPECT(units->team == 1 && units->tangible);
  EXPECT(tg_get_blocker(match, view, hero, "go", &reason) == TG_OK && SAME(reason, "lock"));
  EXPECT(tg_list_activities(match, view, hero, activities, sizeof *activities, 8) >= 3);
}

static void play_offline(const char* pack) {
  const char* const heroes[] = {"mage", "", NULL};
  const tg_options options = {.pack = bytes,
                              .pack_size = load(pack),
                              .seed = 1,
                              .seconds = 1,
                              .hz = 20,
                              .players = 2,
                              .stand_ins = 1,
                              .heroes = heroes};
  tg_match* match;
  tg_event event;
  int executed = 0;

  EXPECT(tg_open_offline(&options, sizeof options, &match) == TG_OK);
  const tg_info info = info_of(match);
  EXPECT(info.hz == 20 && info.seats == 3 && info.length == 20 && info.seat == 0);
  EXPECT(tg_select_seat(match, 1) == TG_OK && info_of(match).hero != info.hero);
  EXPECT(tg_select_seat(match, 0) == TG_OK);
  EXPECT(tg_bind(match, "E", "relax") == TG_OK);
  EXPECT(tg_set_key(match, "W", 1) == TG_OK && tg_step(match, 2) == TG_OK);
  read_world(match, info.hero);

  EXPECT(tg_aim(match, 0, 0, info.hero) == TG_OK && tg_set_button(match, "first", 1) == TG_OK);
  EXPECT(tg_set_key(match, "W", 0) == TG_OK);
  EXPECT(tg_step(match, 100) == TG_FINISHED && SAME(info_of(match).end_reason, "time_up"));
  while (tg_next_event(match, &event, sizeof event) > 0) {
    executed += event.kind == TG_EVENT_GATE && event.unit == info.hero &&
                event.verdict == TG_VERDICT_EXECUTE;
  }
  EXPECT(executed == 2);
  tg_close(match);
}

static void watch(const char* replay) {
  tg_match* match;
  EXPECT(tg_open_replay(bytes, load(replay), NULL, 0, &match) == TG_OK);
  EXPECT(tg_set_speed(match, 0) == TG_OK && tg_poll_at(match, 0) == TG_OK);
  EXPECT(tg_seek(match, 100) == TG_OK && info_of(match).frame == 100);
  EXPECT(tg_step(match, 100000) == TG_FINISHED);
  printf("replay %" PRId64 "\n", info_of(match).frame);
  tg_close(match);
}

/* Its packets go nowhere. */
static void dial(const char* token) {
  tg_match* match;
  char packet[TG_MAX_PACKET];
  EXPECT(tg_connect_custom(token, NULL, 0, &match) == TG_OK && tg_poll_at(match, 0) == TG_OK);
  EXPECT(tg_next_packet(match, packet, sizeof packet) > 0);
  EXPECT(tg_receive(match, packet, 100, 0) == TG_OK && tg_poll_at(match, 1) == TG_OK);
  EXPECT(info_of(match).state != TG_STATE_PLAYING);
  tg_close(match);
}

static void play_online(const char* token) {
  const tg_options options = {.connect_timeout = 60, .added_delay = 0.01, .added_loss = 0.05};
  tg_match* match;
  const void* pack;
  size_t pack_size;
  uint64_t checksum;
  tg_status status = tg_connect(token, &options, sizeof options, &match);
  while (status == TG_OK) {
    tg_set_stick(match, "LeftStick", 0, 1);
    status = tg_poll(match, 0.016);
  }
  EXPECT(status == TG_FINISHED && tg_get_checksum(match, &checksum) == TG_OK);
  EXPECT(tg_get_pack(match, &pack, &pack_size) == TG_OK && pack_size > 0);
  printf("checksum %016" PRIx64 "\n", checksum);
  tg_close(match);
}

int main(int argc, char** argv) {
  EXPECT(argc == 4);
  play_offline(argv[1]);
  watch(argv[2]);
  dial(argv[3]);
  play_online(argv[3]);
  return 0;
}
