# A cutscene with three endings. It waits for a line of dialogue, and can be skipped.
format: 1
messages:
  watch: {do: {play: gate_scene}}
  take_key: {do: {emit: picked_up_key}}
  skip: {do: {stop: {timeline: gate_scene, mode: skip}}}
  fall: {do: {set: {hp: 0}}}
  attack: {tags: gameplay}
conditions:
  enemy_alive: count(enemy(other) and other.hp > 0, 500) > 0
  key_collected: happened(picked_up_key)
  dialogue_finished: not playing(dialogue)
timelines:
  dialogue:
    update: unscaled
    clips: [{at: 0, cue: who_goes_there}, {at: 1.5, cue: show_me_the_key}]
    length: 2.75
  gate_scene:
    marks: {listening: 1.5, leaving: 9}
    groups:
      - name: story
        sections: {approach: 0, talk: 1, ambush: 3, welcome: 5, refusal: 7}
        tracks:
          - name: hero
            clips:
              - {at: 0, for: 10, forbid: gameplay}
              - {at: 0, for: 1, name: walk_up, move: {by: [200, 0]}}
          - name: script
            clips:
              - {at: 1, play: dialogue}
              - at: 2
                jump:
                  - {to: listening, if: not dialogue_finished}
                  - {to: ambush, if: enemy_alive}
                  - {to: welcome, if: key_collected}
                  - {to: refusal}
              - {at: 3, cue: ambush}
              - {at: 4, jump: leaving}
              - {at: 5, cue: welcome}
              - {at: 6, jump: leaving}
              - {at: 7, cue: refusal}
              - {at: 9, add: {scenes_seen: 1}}
units:
  hero: {attributes: {scenes_seen: 0}}
  bandit: {attributes: {hp: 10}}
scenario:
  hz: [15, 20, 30, 60, 90, 128]
  until: 9
  units:
    hunted: {type: hero, team: 1}
    bandit: {type: bandit, at: [300, 0], team: 2}
    prepared: {type: hero, at: [0, 2000], team: 1}
    slain: {type: bandit, at: [300, 2000], team: 2}
    forgetful: {type: hero, at: [0, 4000], team: 1}
    impatient: {type: hero, at: [0, 6000], team: 1}
  inputs:
    - {at: 0, unit: slain, press: fall}
    - {at: 0, unit: prepared, press: take_key}
    - {at: 0, unit: hunted, press: watch}
    - {at: 0, unit: prepared, press: watch}
    - {at: 0, unit: forgetful, press: watch}
    - {at: 0, unit: impatient, press: watch}
    - {at: 0.4, unit: impatient, press: skip}
    - {at: 1, unit: hunted, press: attack}
    - {at: 1, unit: impatient, press: attack}
  expect:
    - {event: cue, unit: hunted, names: [who_goes_there, show_me_the_key, ambush], times: [1, 2.5, 4]}
    - {event: cue, unit: prepared, name: [ambush, welcome, refusal], names: [welcome]}
    - {event: cue, unit: forgetful, name: [ambush, welcome, refusal], names: [refusal]}
    - {event: gate, unit: hunted, name: attack, verdict: drop}
    - {event: gate, unit: impatient, name: attack, verdict: execute}
    - {unit: impatient, attributes: {scenes_seen: 1}, position: [200, 6000]}
    - {unit: hunted, attributes: {scenes_seen: 1}}
