package io.tablewright.core.plan;

import io.tablewright.api.option.Option;
import java.util.Locale;

/** How the steps that a step needs must have ended for it to run. */
public enum When {
  SUCCESS,
  FAILURE,
  ALWAYS;

  /** The key of a step. */
  public static final Option<When> OPTION =
      Option.choice(
              "when",
              When.class,
              "Run after the needed steps have all succeeded, after a failure among them, or always.")
          .withDefault("success");

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
