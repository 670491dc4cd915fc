// The played unit's numbers, and a button for each message that it can be sent.
import { useRecording } from "../state/recording";
import { decimal } from "../text/time";
import { classes } from "../ui/controls";
import { abilityNamed, choose, keysOf, pressOnScreen, useHands } from "./controls";
import { isSequence } from "./keys";
import type { Ability, Lineup, SeatView } from "./routes";
import { usePlay } from "./session";

const costsOf = ({ costs }: Ability) =>
  costs.filter(({ value }) => value !== 0).map(({ name, value }) => `${decimal(value, 1)} ${name}`);

function hintOf(ability: Ability): string {
  const { name, skill, level, aim, range, cooldown, blocker, meta } = ability;
  return [
    skill && skill !== name ? `${name}: ${skill}, level ${level}` : name,
    typeof meta.text === "string" && meta.text,
    aim !== "none" && `Aimed at a ${aim}${range > 0 ? ` within ${decimal(range, 1)}` : ""}`,
    cooldown > 0 && `Cooldown ${decimal(cooldown, 2)} s`,
    ...costsOf(ability),
    isSequence(ability)
      ? "Sent by a sequence of presses"
      : blocker !== "none" && `Blocked: ${blocker}`,
  ]
    .filter(Boolean)
    .join("\n");
}

function noteOf(ability: Ability): string {
  const { choices, blocker, left, charges, mostCharges, level, skill } = ability;
  if (choices) return choices.length > 0 ? `${choices.length} open` : "none";
  if (mostCharges > 1) return `${charges} of ${mostCharges}`;
  if (left > 0) return "";
  if (blocker === "none" || isSequence(ability)) return costsOf(ability)[0] ?? "";
  if (blocker === "cost") return `needs ${costsOf(ability)[0]}`;
  return skill && level === 0 && blocker === "condition" ? "level 0" : "blocked";
}

function AbilityButton({
  ability,
  label,
  isStick,
}: {
  ability: Ability;
  label: string;
  isStick: boolean;
}) {
  const { name, skill, left, cooldown, blocker, choices } = ability;
  const { armed, menu, presses, tilt } = useHands();
  const isDown = isStick
    ? tilt.some(Boolean)
    : [...presses.values()].some((one) => one.ability.name === name);
  const isBlocked = choices ? choices.length === 0 : blocker !== "none" && !isSequence(ability);
  const isInert = isStick || isSequence(ability);
  return (
    <span className="ability">
      <button
        aria-label={`Send ${name}`}
        aria-pressed={isDown || armed === name || menu === name}
        className={classes(
          isBlocked && "blocked",
          isInert && "inert",
          choices && !isBlocked && "open",
        )}
        title={hintOf(ability)}
        onMouseDown={(event) => {
          event.preventDefault();
          if (event.button === 0 && !isInert) pressOnScreen(ability);
        }}
        onMouseEnter={() => useHands.setState({ hovered: name })}
        onMouseLeave={() => useHands.setState({ hovered: "" })}
      >
        {left > 0 && <i style={{ height: `${(100 * left) / cooldown}%` }} />}
        <span>
          {label && <kbd>{label}</kbd>}
          {left > 0 && <b className="cooldown">{left.toFixed(left < 10 ? 1 : 0)}</b>}
        </span>
        <b>{skill || name}</b>
        <small>{noteOf(ability)}</small>
      </button>
      {menu === name && choices && choices.length > 0 && (
        <span className="choices" role="menu">
          {choices.map((choice) => (
            <button key={choice} role="menuitem" onClick={() => choose(ability, choice)}>
              {choice} <span className="faint">{abilityNamed(choice)?.skill}</span>
            </button>
          ))}
        </span>
      )}
    </span>
  );
}

/** Those that its skills cost, and those that the match's `meta` has as `bars` or `counters`. */
function attributesToShow({ meta }: Lineup, { abilities, attributes }: SeatView) {
  const listed = [meta.bars, meta.counters].flat() as (
    { attribute?: unknown } | null | undefined
  )[];
  const names = new Set([
    ...listed.map((one) => one?.attribute),
    ...abilities.flatMap(({ costs }) => costs.map(({ name }) => name)),
  ]);
  return attributes.filter(({ name }) => names.has(name) && name !== "hp");
}

export function Hud() {
  const { lineup, seat, wishes } = usePlay();
  const running = useRecording((recording) => recording.driven);
  // The buttons are those of the play's last frame, and would be wrong for any other.
  const isLast = useRecording(({ frame, summary }) => frame + 1 === summary?.frames);
  const unit = useRecording(({ shot }) => shot?.units.find(({ id }) => id === seat?.actor));
  if (!lineup || !seat || wishes.watching) return null;
  const keys = keysOf(lineup, seat.abilities);
  const stick = keys.stickOf(seat.abilities);
  // Those that last, as items' do, would leave no room for a stun.
  const statuses = [...(unit?.statuses ?? [])].sort(
    (a, b) => Number(a.left === null) - Number(b.left === null),
  );
  const [now, most] = unit?.health ?? [0, 0];
  return (
    <footer
      className={classes("hud", !isLast && "outdated")}
      aria-label="Controls"
      inert={!running}
    >
      <div className="vitals" aria-label="Vitals">
        <span>
          <b>{unit?.type ?? "Your hero is gone"}</b>
          {most > 0 && ` ${Math.ceil(now)} / ${Math.ceil(most)}`}
        </span>
        {most > 0 && <meter value={now} max={most} low={0.3 * most} optimum={most} />}
        <span>
          {attributesToShow(lineup, seat)
            .map(({ name, value }) => `${name} ${Math.floor(value)}`)
            .join(" · ")}
        </span>
        <span className="faint">
          {[...(unit?.states ?? []), ...statuses].map(({ name }) => name).join(" · ")}
        </span>
      </div>
      <div className="abilities">
        {keys.inOrder(seat.abilities).map((ability) => (
          <AbilityButton
            key={ability.name}
            ability={ability}
            isStick={ability === stick}
            label={ability === stick ? keys.stickLabel() : keys.labelOf(ability)}
          />
        ))}
      </div>
    </footer>
  );
}
