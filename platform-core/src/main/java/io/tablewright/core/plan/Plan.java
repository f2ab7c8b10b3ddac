package io.tablewright.core.plan;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.auto.value.AutoValue;
import io.tablewright.api.TablewrightException;
import io.tablewright.core.option.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** A pipeline with its parameters, in which nothing was found wrong. */
@AutoValue
public abstract class Plan {
  public abstract String name();

  public abstract Optional<String> description();

  public abstract Optional<String> schedule();

  /** The parameters that are single values: as given, or their defaults as written. */
  public abstract Map<String, String> scalars();

  /** The parameters whose values must not be stored or shown. */
  public abstract Set<String> sensitive();

  public abstract Step root();

  static Plan of(
      String name,
      Optional<String> description,
      Optional<String> schedule,
      Map<String, String> scalars,
      Set<String> sensitive,
      Step root) {
    return new AutoValue_Plan(name, description, schedule, scalars, sensitive, root);
  }

  /** The step of an id that a user gave. */
  public final Step step(String id) {
    return root()
        .all()
        .filter(step -> !id.isEmpty() && step.id().equals(id))
        .findFirst()
        .orElseThrow(
            () ->
                TablewrightException.invalid(
                    id,
                    name() + " has no such step",
                    Spelling.hint(id, root().all().skip(1).map(Step::id).collect(toList()))));
  }

  /** Differs for plans with other steps, or another order of them. */
  public final String shape() {
    return digest(step -> List.of());
  }

  /** Differs for plans that do anything else. Retries, time-outs and secrets are no part of it. */
  public final String fingerprint() {
    return digest(
        step -> {
          List<Object> parts = new ArrayList<>();
          parts.add(step.policy().allowsRefused());
          parts.add(step.policy().isRepeatable());
          step.call()
              .ifPresent(
                  call -> {
                    parts.add(step.origin());
                    call.written(false)
                        .forEach(
                            (key, texts) -> {
                              parts.add(key + texts.size());
                              parts.addAll(texts);
                            });
                  });
          return parts;
        });
  }

  /** Stored runs of pipelines without {@code when} must keep their fingerprints. */
  private static String order(Step step) {
    return step.needs() + (step.when() == When.SUCCESS ? "" : step.when().word());
  }

  private String digest(Function<Step, List<Object>> content) {
    String text =
        root()
            .all()
            .flatMap(
                step ->
                    Stream.concat(Stream.of(step.id(), order(step)), content.apply(step).stream()))
            .map(String::valueOf)
            .collect(joining("\0"));
    return DigestUtils.sha256Hex(text).substring(0, 16);
  }
}
