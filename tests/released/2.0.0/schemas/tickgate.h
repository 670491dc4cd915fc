/* The tickgate client for C99, and for any language that can call C.
 *
 * A tg_match is a match on a server, a replay, or a pack run offline. All three are played the same
 * way, once a rendered frame: give it the player's keys, poll it, then draw its units and drain its
 * events.
 *
 * - No call throws, calls back or starts a thread. A match belongs to one thread at a time.
 * - A failure is a negative tg_status, and tg_error() then says what happened.
 * - Structs grow at their ends, so each is passed with its sizeof. A field that the library doesn't
 *   know reads as zero.
 * - A tg_list_ function fills up to `capacity` items and returns how many there are, which may be
 *   more. Until the match has a world, there are none.
 * - Text is UTF-8. What you pass in is copied. Names that come out are never null, last until
 *   tg_close, and have the same address whenever they have the same text.
 * - Times are in seconds, and lengths in the pack's units.
 */
#ifndef TICKGATE_H
#define TICKGATE_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(TG_BUILDING_DLL)
#define TG_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TG_API __attribute__((visibility("default")))
#else
#define TG_API
#endif

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

/* ---- Errors ---- */

typedef int32_t tg_status;
enum {
  TG_OK = 0,
  TG_FINISHED = 1, /* The last frame has run. The world and the last events can still be read. */

  TG_BAD_ARGUMENT = -1,
  TG_BAD_DATA = -2,    /* A token, pack or replay can't be used. */
  TG_NOT_FOUND = -3,   /* No such button, attribute or unit. */
  TG_NOT_READY = -4,   /* There is no world yet, or too many inputs wait for the server. */
  TG_UNSUPPORTED = -5, /* Not for this kind of match, or not for a spectator. */
  TG_SYSTEM = -6,      /* No memory, no socket, or no such host. */

  /* Why a match on a server is over. */
  TG_LEFT = -20,
  TG_TIMED_OUT = -21,
  TG_REPLACED = -22, /* Another client connected with the same token. */
  TG_KICKED = -23,
  TG_TOKEN_EXPIRED = -24,
  TG_PROTOCOL_MISMATCH = -25,
  TG_RULES_MISMATCH = -26,
  TG_PACK_MISMATCH = -27, /* Another pack, or one that needs an extension which is missing here. */
  TG_VIOLATION = -28      /* One end sent what the protocol forbids. */
};

/* The message of this thread's last failure, valid until its next. */
TG_API const char* tg_error(void);
/* Such as "1.2.0". */
TG_API const char* tg_version(void);

/* ---- Opening and closing ---- */

typedef struct tg_match tg_match;

enum {
  TG_NO_PREDICTION = 1, /* Show the player's inputs only once the server has confirmed them. */
  TG_NO_DOWNLOAD = 2,   /* Fail with TG_PACK_MISMATCH unless `pack` is the match's. */
  TG_KEEP_UNSEEN = 4,   /* In any match, mark what is out of sight instead of leaving it out. */
  TG_NO_SMOOTHING = 8,  /* Let corrections show at once in TG_VIEW_INTERPOLATED. */
  TG_RECORD = 16        /* Offline, keep the whole match for tg_get_replay. */
};

/* One thing that a seat's heroes begin with: `attribute` at `value`, or `skill` in `slot`. */
typedef struct tg_outfit {
  double value;
  int32_t seat;      /* -1 for the whole match. */
  int32_t has_level; /* Without it, the skill has its own level. */
  int32_t level;
  const char* attribute;
  const char* slot;
  const char* skill; /* Null or "" leaves the slot empty. */
} tg_outfit;

/* Zero is every field's default, and a null pointer stands for all zeros. */
typedef struct tg_options {
  /* A compiled pack, from `tickgate compile` or tg_get_pack. Offline play needs one. On a server,
   * the match's pack is downloaded unless it is this one. */
  const void* pack;
  size_t pack_size;
  uint32_t ignored_events; /* The kinds not to queue, each as the bit 1 << kind. */

  /* On a server. */
  uint32_t flags;
  double connect_timeout;   /* 10 s */
  double reconnect_timeout; /* 60 s */
  /* For tg_connect, a bad network to try the game on. Each holds for each direction. */
  double added_delay;
  double added_jitter;
  double added_loss; /* From 0 to 1. */

  /* Offline. */
  uint64_t seed;
  double seconds;    /* Until the match is decided. */
  int32_t hz;        /* 30 */
  int32_t players;   /* They have the first seats. 0 means 1, unless there are `bots`. */
  int32_t stand_ins; /* Further seats, each played by its hero's `stand_in`. */
  /* Their types, by seat, ending in a null. The pack chooses those that are "" or left out. */
  const char* const* heroes;

  double rewind_seconds; /* How much is kept for tg_open_rewind: 10 s, and at most 600. */

  /* Offline, what a matchmaker would give: the match's name, the seats' as for `heroes`, and
   * `outfit_count` outfits of `outfit_size` bytes each. */
  const char* name;
  const char* const* names;
  const tg_outfit* outfits;
  size_t outfit_size;
  size_t outfit_count;

  int32_t bots; /* Offline: the last seats, which bots play. */
} tg_options;

/* Each sets `*match`, to null if it fails. */

/* Starts to join over UDP. It blocks only to look up a host's name. Not in WebAssembly. */
TG_API tg_status tg_connect(const char* token, const tg_options* options, size_t options_size,
                            tg_match** match);
/* The same over a transport of yours, such as a WebSocket to tg_info.server. Carry its packets with
 * tg_receive and tg_next_packet. */
TG_API tg_status tg_connect_custom(const char* token, const tg_options* options,
                                   size_t options_size, tg_match** match);
/* Plays the bytes of a .tgr file, and verifies them as it goes. */
TG_API tg_status tg_open_replay(const void* replay, size_t replay_size, const tg_options* options,
                                size_t options_size, tg_match** match);
/* Runs `options->pack` with no server. */
TG_API tg_status tg_open_offline(const tg_options* options, size_t options_size, tg_match** match);
/* A kill-cam: plays the last `seconds` that `from` has confirmed, or as many as it has kept, like a
 * replay and in its team's view. It has the same unit ids. Either match may outlive the other. Not
 * for a replay, which can seek. */
TG_API tg_status tg_open_rewind(tg_match* from, double seconds, const tg_options* options,
                                size_t options_size, tg_match** match);

/* Tells the server that the player has gone, and keeps the world to read. */
TG_API tg_status tg_leave(tg_match* match);
/* Leaves, and frees the match. Null is allowed. */
TG_API void tg_close(tg_match* match);

/* ---- Time ---- */

/* Sends the inputs given since the last poll, and runs the frames that are due. If nothing is, it
 * first sleeps for up to `wait`; a game passes 0. Returns TG_OK while the match goes on, and ever
 * after TG_FINISHED or the reason why it is over. Not in WebAssembly. */
TG_API tg_status tg_poll(tg_match* match, double wait);
/* The same by a steady clock of yours, for any match but one from tg_connect. Keep to one clock. */
TG_API tg_status tg_poll_at(tg_match* match, double now);

/* For a replay, a rewind or offline play. */

/* How fast polling runs it: 1 at first, 0 to pause, up to 1000. */
TG_API tg_status tg_set_speed(tg_match* match, double speed);
/* Runs that many frames at once, whatever the time. Returns as tg_poll does. */
TG_API tg_status tg_step(tg_match* match, int32_t frames);
/* Takes a replay or a rewind to where `frame` is about to run, or as near as it can, with no events
 * on the way. */
TG_API tg_status tg_seek(tg_match* match, int64_t frame);

/* For tg_connect_custom. Packets may be lost, repeated or reordered. */

enum { TG_MAX_PACKET = 1200 };

/* Hands over a packet from the server, with the time by tg_poll_at's clock. Poll soon after. */
TG_API tg_status tg_receive(tg_match* match, const void* packet, size_t size, double now);
/* Takes the next packet for the server and returns its size, or 0 if there is none. Take them all
 * after each poll, and after tg_leave. `capacity` is at least TG_MAX_PACKET. */
TG_API int32_t tg_next_packet(tg_match* match, void* buffer, size_t capacity);

/* ---- Input ----
 *
 * The pack's `input` section maps keys to buttons, and buttons to messages. A message's name serves
 * as a button's too. Report states from events or on every frame, as you like: only changes are
 * sent, and what is still held after an outage is pressed again. */

/* Names one unit in every view and on every client, and never another, even after a rollback. Below
 * 2^53, in no order; 0 is none. */
typedef uint64_t tg_unit_id;

/* What later presses and releases are aimed at: a point or a direction, and a unit or 0. */
TG_API tg_status tg_aim(tg_match* match, double x, double y, tg_unit_id target);
/* The second point of later presses, for a message or a skill with `aim: vector`. */
TG_API tg_status tg_aim_end(tg_match* match, double x, double y);
/* What later presses of a message with `choices` name, such as a hero or an item; null for none. */
TG_API tg_status tg_choose(tg_match* match, const char* name);
/* A key that is bound to nothing is ignored. */
TG_API tg_status tg_set_key(tg_match* match, const char* key, int32_t down);
TG_API tg_status tg_set_button(tg_match* match, const char* button, int32_t down);
/* `name` is a key's, or else a button's. The centre is 0, 0. Any other name is ignored. */
TG_API tg_status tg_set_stick(tg_match* match, const char* name, double x, double y);
/* For when the window loses the focus. */
TG_API tg_status tg_release_all(tg_match* match);
/* Sends one press or release as it is, for any unit that the seat controls. 0 is its hero. */
TG_API tg_status tg_send(tg_match* match, const char* button, int32_t down, tg_unit_id unit);
/* A null `button` unbinds the key. */
TG_API tg_status tg_bind(tg_match* match, const char* key, const char* button);
/* Offline, makes another of the `players` the one that input and tg_info speak of. Each has its own
 * aim and bindings. */
TG_API tg_status tg_select_seat(tg_match* match, int32_t seat);

typedef struct tg_binding {
  const char* key;
  const char* button;
} tg_binding;

TG_API int32_t tg_list_bindings(tg_match* match, tg_binding* bindings, size_t size,
                                int32_t capacity);

/* ---- The match ---- */

enum {
  TG_STATE_CONNECTING = 0, /* There is no world yet. */
  TG_STATE_WAITING = 1,    /* For the other players. */
  TG_STATE_PLAYING = 2,
  TG_STATE_PAUSED = 3,
  TG_STATE_RECONNECTING = 4, /* Inputs wait until the server answers again. */
  TG_STATE_OVER = 5          /* Polling says why. */
};

typedef struct tg_info {
  int64_t frame;           /* How many frames are confirmed. */
  int64_t predicted_frame; /* How many the predicted world has run. */
  int64_t length;          /* The most frames that the match can have. */
  tg_unit_id hero;         /* A pack may give the seat another. */
  double next_poll; /* How long after the last poll the next is due, unless a packet comes. */
  int32_t state;
  int32_t hz;
  int32_t seat; /* From 0; -1 for a spectator, in a replay, and while connecting. */
  int32_t seats;
  const char* server;       /* The token's HOST:PORT. */
  const char* end_reason;   /* Once finished: "time_up", "decided", "stopped" or "abandoned". */
  uint64_t walls_signature; /* It changes when tg_list_walls would give other walls. */
  int32_t team;             /* Whose view is shown. 0 sees all. */
  int32_t has_fog;          /* Whether any point can be in fog for that team. */
  const char* name;         /* The match's, if the matchmaker gave one. */
} tg_info;

TG_API tg_status tg_get_info(tg_match* match, tg_info* info, size_t size);

typedef struct tg_stats {
  double round_trip;
  double input_delay; /* From sending an input to the earliest deadline that it can meet. */
  double loss;        /* The share of recent packets to the server that never arrived. */
  uint64_t inputs_sent;
  uint64_t inputs_applied;
  uint64_t inputs_late; /* Of those applied. */
  uint64_t inputs_refused;
  uint64_t desyncs;
  uint64_t snapshots;
  uint64_t reconnects;
  uint64_t rollbacks;
  uint64_t packets_sent;
  uint64_t bytes_sent;
  uint64_t packets_received;
  uint64_t bytes_received;
  uint64_t packets_dropped; /* Of those received: malformed, forged or repeated. */
  uint64_t events_dropped;  /* The oldest go when 65,536 are waiting. */
} tg_stats;

TG_API tg_status tg_get_stats(tg_match* match, tg_stats* stats, size_t size);

/* The confirmed world's checksum: at the end, the one that `tickgate replay` prints. */
TG_API tg_status tg_get_checksum(tg_match* match, uint64_t* checksum);
/* The match's compiled pack, to keep for next time or to play offline. It lasts until tg_close. */
TG_API tg_status tg_get_pack(tg_match* match, const void** pack, size_t* pack_size);
/* Offline with TG_RECORD, the match so far as the bytes of a .tgr file. They last until the next
 * call of this, or tg_close. */
TG_API tg_status tg_get_replay(tg_match* match, const void** replay, size_t* replay_size);

/* A key of a definition's `meta`, as a name: text as it is, and anything else in JSON. A null `key`
 * gives the whole map. `kind` is "unit", "skill", "status", "message", "timeline", "machine",
 * "damage" or "team"; "attribute" or "state", named UNIT.ATTRIBUTE and MACHINE.STATE; or "match",
 * with a null `name`. TG_NOT_FOUND if there is none. */
TG_API tg_status tg_get_meta(tg_match* match, const char* kind, const char* name, const char* key,
                             const char** value);

typedef struct tg_seat {
  tg_unit_id hero;
  int32_t team;
  int32_t connected; /* Whether a player has it now. */
  const char* name;  /* The player's, if the matchmaker gave one. */
  const char* type;  /* The hero's, unless that is gone. */
} tg_seat;

/* By number, as confirmed, and in sight or not. */
TG_API int32_t tg_list_seats(tg_match* match, tg_seat* seats, size_t size, int32_t capacity);

typedef struct tg_attribute {
  double value; /* A unit's is with its modifiers. */
  const char* name;
} tg_attribute;

/* The pack's `match.stats` for that seat, as confirmed: for a scoreboard or an end screen. */
TG_API int32_t tg_list_seat_stats(tg_match* match, int32_t seat, tg_attribute* stats, size_t size,
                                  int32_t capacity);

/* The slots that the seat was given in place of its hero's own. */
TG_API int32_t tg_list_loadout(tg_match* match, int32_t seat, tg_outfit* slots, size_t size,
                               int32_t capacity);

/* ---- Chat and pings ----
 *
 * They go beside the frames, also while the match waits or is paused, and come back to their sender
 * too. Text has up to TG_MAX_CHAT bytes and no control character. A seat may send 8 at once and
 * then 2 a second; past that, or while reconnecting, these two give TG_NOT_READY. */

enum { TG_MAX_CHAT = 512 };

TG_API tg_status tg_say(tg_match* match, const char* text, int32_t team_only);
/* Marks a point, and a unit or 0. `text` may name a kind of ping, or be null. */
TG_API tg_status tg_ping(tg_match* match, const char* text, int32_t team_only, double x, double y,
                         tg_unit_id unit);

typedef struct tg_chat {
  double x, y;
  tg_unit_id unit;
  int32_t seat; /* Who said it. */
  int32_t team_only;
  int32_t is_ping;
  const char* text; /* Another player's words. Unlike a name, it lasts only until the next call. */
} tg_chat;

/* Takes the oldest of the last 1,024 and returns 1, or returns 0 if there is none. */
TG_API int32_t tg_next_chat(tg_match* match, tg_chat* chat, size_t size);

/* ---- The world ----
 *
 * It is shown as tg_info.team sees it. Without TG_KEEP_UNSEEN, a unit that is out of that team's
 * sight is in no list and gives TG_NOT_FOUND, and its events aren't queued. */

typedef int32_t tg_view;
enum {
  TG_VIEW_CONFIRMED = 0, /* What every client agrees on. */
  TG_VIEW_PREDICTED = 1, /* Run ahead with this player's inputs; the confirmed world if none is. */
  /* The predicted world, with its units and activities between frames as of the last poll, and
   * with corrections fading out. */
  TG_VIEW_INTERPOLATED = 2
};

typedef struct tg_unit {
  tg_unit_id id;
  double x, y;
  double facing_x, facing_y;
  double radius;
  double height;
  int32_t seat; /* Who controls it, or -1. */
  int32_t team;
  const char* type;
  const char* state; /* Of its first machine. */
  int32_t tangible;  /* Whether hitboxes find it. */
  double sight;      /* How far it sees for its team. */
  int32_t stealthy;
  int32_t unseen;   /* Don't draw it. Only with TG_KEEP_UNSEEN. */
  tg_unit_id owner; /* Itself, if no unit spawned it. */
  double velocity_x, velocity_y;
  double speed;      /* How far it walks in a second, when it does. */
  double tall;       /* 0 for no end. */
  int64_t teleports; /* When this changes it has jumped, and is not smoothed: end its trail. */
} tg_unit;

/* In the order that they were spawned. */
TG_API int32_t tg_list_units(tg_match* match, tg_view view, tg_unit* units, size_t size,
                             int32_t capacity);
TG_API tg_status tg_get_unit(tg_match* match, tg_view view, tg_unit_id id, tg_unit* unit,
                             size_t size);

TG_API int32_t tg_list_attributes(tg_match* match, tg_view view, tg_unit_id unit,
                                  tg_attribute* attributes, size_t size, int32_t capacity);
TG_API tg_status tg_get_attribute(tg_match* match, tg_view view, tg_unit_id unit, const char* name,
                                  double* value);
/* What would block the unit's button now, such as "cooldown", "cost" or "status"; "" if nothing. */
TG_API tg_status tg_get_blocker(tg_match* match, tg_view view, tg_unit_id unit, const char* button,
                                const char** reason);

enum {
  TG_ACTIVITY_TIMELINE = 0, /* `seconds` is its playhead. */
  TG_ACTIVITY_STATE = 1,    /* Of `machine`; `amount` is its progress, in passes of its timeline. */
  TG_ACTIVITY_STATUS = 2,   /* `amount` stacks, with `seconds` left, or -1 if it has no end. */
  TG_ACTIVITY_COOLDOWN = 3  /* A skill, with `seconds` until its next charge. */
};

typedef struct tg_activity {
  double seconds;
  double amount;
  int32_t kind;
  const char* name;
  const char* machine;
  double duration; /* The whole of a status's or a cooldown's `seconds`. */
} tg_activity;

/* What the unit is in the middle of, for its animations and its icons. */
TG_API int32_t tg_list_activities(tg_match* match, tg_view view, tg_unit_id unit,
                                  tg_activity* activities, size_t size, int32_t capacity);

/* A message, and the skill that it would cast now. Without a skill, most of it is zero. */
typedef struct tg_ability {
  double range;         /* 0 if it has none. */
  double cooldown;      /* The whole of it. */
  double cooldown_left; /* Until the next charge. */
  double shape_x;       /* A circle's or a cone's radius; a box's or a line's length. */
  double shape_y;       /* A cone's degrees; a box's or a line's width. */
  double shape_offset;  /* How far ahead the shape begins. */
  int32_t shape_at_aim; /* It lies at what is aimed at, and not at the unit. */
  int32_t level;
  int32_t charges;
  int32_t max_charges;
  int32_t slot;
  int32_t stick; /* It carries a direction, steers, and casts nothing. */
  int32_t has_choices;
  const char* name;   /* The message's. */
  const char* button; /* The first that sends it. */
  const char* skill;
  const char* aim;     /* "none", "direction", "point", "unit" or "vector". */
  const char* blocker; /* As from tg_get_blocker. */
  const char* shape;   /* Of its first hitbox: "circle", "box", "cone", "line" or "". */
} tg_ability;

/* Every message that the unit's `controls` allow, but its empty slots, by name. */
TG_API int32_t tg_list_abilities(tg_match* match, tg_view view, tg_unit_id unit,
                                 tg_ability* abilities, size_t size, int32_t capacity);
/* For these two, `name` is a button's or else any skill's, as for a shop. */
TG_API tg_status tg_get_ability(tg_match* match, tg_view view, tg_unit_id unit, const char* name,
                                tg_ability* ability, size_t size);
TG_API int32_t tg_list_costs(tg_match* match, tg_view view, tg_unit_id unit, const char* name,
                             tg_attribute* costs, size_t size, int32_t capacity);

enum {
  TG_VARIABLE_NUMBER = 0, /* In `x`. */
  TG_VARIABLE_POINT = 1,
  TG_VARIABLE_UNIT = 2,
  TG_VARIABLE_NAME = 3, /* Of a skill, a status, a type or a slot, in `text`. */
  TG_VARIABLE_LIST = 4  /* Its items are the next `x` entries. */
};

typedef struct tg_variable {
  double x, y;
  tg_unit_id unit;
  int32_t kind;
  const char* name;
  const char* text;
} tg_variable;

/* Those on the unit's blackboard, oldest first. */
TG_API int32_t tg_list_variables(tg_match* match, tg_view view, tg_unit_id unit,
                                 tg_variable* variables, size_t size, int32_t capacity);

typedef struct tg_tag {
  const char* name;
} tg_tag;

/* All that the unit has now, by name. */
TG_API int32_t tg_list_tags(tg_match* match, tg_view view, tg_unit_id unit, tg_tag* tags,
                            size_t size, int32_t capacity);

typedef struct tg_slot {
  double range;    /* 0 if it has none. */
  double cooldown; /* Seconds until the next charge. */
  int32_t level;
  int32_t charges;
  const char* name; /* Of the slot's message. */
  const char* skill;
  const char* aim; /* "none", "direction", "point", "unit" or "vector". */
} tg_slot;

/* The unit's slots that aren't empty, by name. */
TG_API int32_t tg_list_slots(tg_match* match, tg_view view, tg_unit_id unit, tg_slot* slots,
                             size_t size, int32_t capacity);

typedef struct tg_choice {
  const char* name;
} tg_choice;

/* Those of the button's `choices` for which its `if` now holds. */
TG_API int32_t tg_list_choices(tg_match* match, tg_view view, tg_unit_id unit, const char* button,
                               tg_choice* choices, size_t size, int32_t capacity);

typedef struct tg_team {
  double score;
  int32_t id;      /* As in tg_unit.team. */
  int32_t winning; /* It has won or, until the match is decided, it leads alone. */
  const char* name;
} tg_team;

/* As confirmed. */
TG_API int32_t tg_list_teams(tg_match* match, tg_team* teams, size_t size, int32_t capacity);

enum {
  TG_FORM_CAPSULE = 0,
  TG_FORM_POLYGON = 1, /* An edge of a filled shape. */
  TG_FORM_BOUND = 2    /* An edge of a shape whose outside is filled. */
};

/* Every point within `radius` of a segment. A shape's edges come in a row, in order. */
typedef struct tg_wall {
  double from_x, from_y;
  double to_x, to_y;
  double radius;
  tg_unit_id unit; /* Whose it is, or 0 for the map's. */
  int32_t number; /* The same for all of a shape's edges. The map's count from 0, as in the pack. */
  int32_t form;
  int32_t blocks_walking;
  int32_t blocks_moves;
  int32_t blocks_sight;
  int32_t brush;
} tg_wall;

/* Those that stand in the predicted world, in sight or not. */
TG_API int32_t tg_list_walls(tg_match* match, tg_wall* walls, size_t size, int32_t capacity);

/* Shows that team's view from now on, or with 0 everything. Not for a player on a server. */
TG_API tg_status tg_watch_team(tg_match* match, int32_t team);

/* Returns 1 if the team wouldn't see a unit there, even one without stealth, and else 0. */
TG_API int32_t tg_is_in_fog(tg_match* match, tg_view view, double x, double y);
/* Asks that of the centre of each square of a grid, whose least corner is at x, y. Fills `columns`
 * times `rows` bytes, row after row, with 255 for fog and 0 for none. Each is at most 4,096. */
TG_API tg_status tg_get_fog(tg_match* match, tg_view view, double x, double y, double cell_size,
                            int32_t columns, int32_t rows, uint8_t* cells);

/* ---- Events ----
 *
 * Only cues are predicted; the rest come once, from the confirmed world. Skip kinds that you don't
 * know. */

enum {
  TG_EVENT_WORLD = 0,   /* The world is new, or has jumped over frames whose events are lost. */
  TG_EVENT_CUE = 1,     /* `name`, `cue`, `stage`, `amount`, and its target in `other`. */
  TG_EVENT_GATE = 2,    /* The message's `name`, `verdict`, and unless executed `reason`, `by`. */
  TG_EVENT_REFUSED = 3, /* The player's message `name` reached no frame, for `reason`. */
  TG_EVENT_SPAWN = 4,   /* The type's `name`, and the owner in `other`. */
  TG_EVENT_DESPAWN = 5, /* The type's `name`. */
  TG_EVENT_STATE = 6,   /* `name`, and the machine in `by`. */
  TG_EVENT_HIT = 7,     /* `unit` was hit by `other`. */
  TG_EVENT_DAMAGE = 8,  /* `amount` of the type `name`, from `other`. */
  TG_EVENT_STATUS = 9,  /* `name` now has `amount` stacks; 0 when it ends. */
  TG_EVENT_SCORE = 10,  /* The unit's team gained `amount`. */
  TG_EVENT_ENTER = 11,  /* The group, track or clip `name` of `timeline`; `by` says which. */
  TG_EVENT_EXIT = 12,   /* The same. */
  TG_EVENT_LIMIT = 13,  /* `reason` is "full" for the capacity `name`, "cutoff" for a chain. */
  TG_EVENT_DESYNC = 14, /* The world isn't the server's. A TG_EVENT_WORLD will repair it. */
  TG_EVENT_WIN = 15,    /* The team `amount` has won, by `unit`; or `name` is "draw". */
  TG_EVENT_HEAL = 16    /* `amount` of the attribute `name`, from `other`. */
};

/* A cue is either played, or predicted and later confirmed or cancelled. So start its sound or
 * effect on the first two. */
enum { TG_CUE_PLAYED = 0, TG_CUE_PREDICTED = 1, TG_CUE_CONFIRMED = 2, TG_CUE_CANCELLED = 3 };

enum { TG_VERDICT_EXECUTE = 0, TG_VERDICT_DEFER = 1, TG_VERDICT_DROP = 2 };

typedef struct tg_event {
  int64_t frame;
  tg_unit_id unit;
  tg_unit_id other;
  uint64_t cue; /* The same at every stage. */
  double amount;
  int32_t kind;
  int32_t stage;
  int32_t verdict;
  const char* name;
  const char* reason;
  const char* by;
  const char* timeline;
  const char* skill;       /* The one behind it, if any is. */
  int64_t unseen;          /* It happened out of sight. Only with TG_KEEP_UNSEEN. */
  double time;             /* Exactly, since the match began. */
  double x, y;             /* Where `unit` was. */
  double point_x, point_y; /* Where `other` was, if in sight, or a cue's `at`; or else x, y. */
  /* Who `unit` and `other` were, even if they are gone. A seat is a unit's own or else its owner's,
   * or -1. */
  tg_unit_id owner, other_owner;
  int32_t seat, other_seat;
  int32_t team, other_team;
  const char* type;
  const char* other_type;
  const char* blocker; /* What still blocked a press that expired, or was replaced or released. */
  int32_t lethal;      /* The damage took its attribute from above 0 to 0 or below. */
} tg_event;

/* Takes the oldest event and returns 1, or returns 0 if there is none. */
TG_API int32_t tg_next_event(tg_match* match, tg_event* event, size_t size);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */
#ifdef __cplusplus
}
#endif

#endif /* TICKGATE_H */
