/* Plays a seat of the arena: walks to the middle, and casts at it once a second. */
#include <inttypes.h>
#include <stdio.h>
#include <tickgate.h>

int main(int argc, char** argv) {
  tg_match* match;
  tg_info info;
  tg_unit hero;
  tg_event event;
  uint64_t checksum;
  tg_status status = tg_connect(argc == 2 ? argv[1] : "", NULL, 0, &match);

  while (status == TG_OK) {
    status = tg_poll(match, 0.016); /* A game that waits for its screen passes 0. */
    tg_get_info(match, &info, sizeof info);
    while (tg_next_event(match, &event, sizeof event) > 0) {
      if (event.kind == TG_EVENT_GATE && event.unit == info.hero &&
          event.verdict == TG_VERDICT_DROP) {
        printf("%s was dropped (%s), blocked by %s\n", event.name, event.reason, event.by);
      }
    }
    if (status == TG_OK && info.state == TG_STATE_PLAYING &&
        tg_get_unit(match, TG_VIEW_INTERPOLATED, info.hero, &hero, sizeof hero) == TG_OK) {
      tg_set_stick(match, "LeftStick", hero.x < 0 ? 1 : -1, 0);
      tg_aim(match, 0, 0, 0);
      tg_set_key(match, "Q", info.frame % info.hz < info.hz / 2);
    }
  }

  if (status == TG_FINISHED) {
    tg_get_checksum(match, &checksum);
    printf("finished after %" PRId64 " frames, checksum %016" PRIx64 "\n", info.frame, checksum);
  } else {
    fprintf(stderr, "%s\n", tg_error());
  }
  tg_close(match);
  return status == TG_FINISHED ? 0 : 1;
}
