clips:
  HitMarker:
    - {where: {Shape: 0}, hitbox: {circle: $Size.x, do: {damage: 1}}}
    - {where: {Shape: [1, 2]}, for: 0.1, hitbox: {box: $Size, do: {damage: $Power * 2}}}
  LoopClip:
    - {mark: again, at: $start + $Skip / 30}
    - {at: $end, jump: [{to: again, if: time < 1.5}]}
  AnimationPlayableAsset: []
animations:
  Jog: 20f@24
