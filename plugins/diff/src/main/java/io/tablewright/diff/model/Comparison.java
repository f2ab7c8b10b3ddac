package io.tablewright.diff.model;

import com.google.auto.value.AutoValue;
import io.tablewright.api.TablewrightException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * How to compare two tables. This is the entry point for other tasks.
 *
 * <p>Column names ignore case. See {@code docs/diff.md} for the rules.
 */
@AutoValue
public abstract class Comparison {
  public static final int DEFAULT_SAMPLES = 10;
  private static final int MAX_SAMPLES = 1000;

  /** Without a key, whole rows compare as a multiset. */
  public abstract List<String> key();

  /** The columns to compare beside the key, or none for all. */
  public abstract List<String> columns();

  public abstract List<String> ignore();

  /** A condition in Spark SQL. A key is compared if a row of either side matches it. */
  public abstract Optional<String> where();

  public abstract List<Tolerance> tolerances();

  /** The columns whose changes are no surprise. */
  public abstract List<String> expectChanged();

  public abstract boolean ignoresCase();

  /** Whether empty text equals NULL. */
  public abstract boolean isEmptyNull();

  /** How many changed, added and removed rows to keep, each. */
  public abstract int samples();

  public static Builder builder() {
    return new AutoValue_Comparison.Builder()
        .key(List.of())
        .columns(List.of())
        .ignore(List.of())
        .tolerances(List.of())
        .expectChanged(List.of())
        .ignoresCase(false)
        .isEmptyNull(false)
        .samples(DEFAULT_SAMPLES);
  }

  /** Whether a column is part of the key, or is compared. */
  public final boolean uses(String column) {
    Predicate<List<String>> listed =
        names -> names.stream().anyMatch(name -> Alignment.means(name, column));
    return listed.test(key())
        || ((columns().isEmpty() || listed.test(columns())) && !listed.test(ignore()));
  }

  /** Starts as a comparison of all columns, with no key. */
  @AutoValue.Builder
  public abstract static class Builder {
    public abstract Builder key(List<String> key);

    public abstract Builder columns(List<String> columns);

    public abstract Builder ignore(List<String> ignore);

    public abstract Builder where(String where);

    public abstract Builder tolerances(List<Tolerance> tolerances);

    public abstract Builder expectChanged(List<String> expectChanged);

    public abstract Builder ignoresCase(boolean ignoresCase);

    public abstract Builder isEmptyNull(boolean isEmptyNull);

    public abstract Builder samples(int samples);

    abstract Comparison autoBuild();

    /** Throws a {@link TablewrightException} if the settings do not fit together. */
    public Comparison build() {
      Comparison built = autoBuild();
      if (built.key().isEmpty()
          && !(built.tolerances().isEmpty() && built.expectChanged().isEmpty())) {
        throw TablewrightException.invalid(
            built.tolerances().isEmpty() ? "--expect-changed" : "--tolerance",
            "without a key, no row has a counterpart to differ from",
            "Add --key");
      }
      if (built.samples() < 0 || built.samples() > MAX_SAMPLES) {
        throw TablewrightException.invalid(
            "--samples", "it takes 0 to " + MAX_SAMPLES, "Use --to for every difference");
      }
      return built;
    }
  }
}
