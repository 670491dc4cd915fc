// One line of a form: a label, a control and buttons.
import type { ReactNode } from "react";

import { classes } from "../ui/controls";

export function Row(props: {
  label: ReactNode;
  help?: string;
  tools?: ReactNode;
  children?: ReactNode;
  state?: string;
}) {
  return (
    <div className={classes("row", props.state)}>
      <span className="label" title={props.help}>
        {props.label}
      </span>
      <span className="control">{props.children}</span>
      <span className="tools">{props.tools}</span>
    </div>
  );
}
