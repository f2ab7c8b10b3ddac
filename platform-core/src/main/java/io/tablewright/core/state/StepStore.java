package io.tablewright.core.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;

/**
 * The states of one run's steps. Each new state is a new file, {@code STEP-SERIAL.json}, as object
 * stores can neither append nor rename safely. Only one process can create a file, so of two that
 * carry on the same step, one fails before it changes anything.
 */
public final class StepStore {
  private static final Pattern RECORD = Pattern.compile("(\\d+)-(\\d+)\\.json");

  private final Storage storage;
  private final Path folder;
  private final Map<String, Integer> positions = new HashMap<>();
  private final Map<Integer, Integer> serials = new ConcurrentHashMap<>();
  private final Map<String, StepState> states = new ConcurrentHashMap<>();

  /** Takes the ids of all steps, in the order that the plan's fingerprint fixes. */
  StepStore(Storage storage, Path folder, List<String> steps) throws IOException {
    this.storage = storage;
    this.folder = folder;
    steps.forEach(id -> positions.put(id, positions.size()));
    for (FileStatus file : storage.list(folder)) {
      Matcher name = RECORD.matcher(file.getPath().getName());
      if (name.matches()) {
        serials.merge(Integer.valueOf(name.group(1)), Integer.valueOf(name.group(2)), Math::max);
      }
    }
  }

  public StepState read(String step) throws IOException {
    StepState known = states.get(step);
    if (known == null) {
      StepState stored = load(position(step)).map(StepStore::decode).orElse(StepState.NEW);
      known = states.computeIfAbsent(step, id -> stored);
    }
    return known;
  }

  Map<String, StepState> stored() throws IOException {
    Map<String, StepState> all = new LinkedHashMap<>();
    for (Optional<JsonNode> record : storage.each(new TreeSet<>(serials.keySet()), this::load)) {
      record.ifPresent(json -> all.put(json.path("step").asText(), decode(json)));
    }
    return all;
  }

  /** A record that is not whole was never acted on, so the one before it holds. */
  private Optional<JsonNode> load(int position) throws IOException {
    for (int serial = serials.getOrDefault(position, 0); serial > 0; serial--) {
      Optional<JsonNode> record = StateFiles.read(storage, file(position, serial));
      if (record.isPresent()) {
        return record;
      }
    }
    return Optional.empty();
  }

  private static StepState decode(JsonNode json) {
    List<String> inputs = new ArrayList<>();
    json.path("inputs").forEach(input -> inputs.add(input.asText()));
    Optional<StepOutcome> ending = Optional.ofNullable(json.get("ending")).map(StepOutcome::from);
    // Format 1 does not tell, so any step that got to its end may have appended.
    boolean mayHaveAppended =
        ending
            .map(StepOutcome::status)
            .filter(status -> status == Status.OK || status == Status.REFUSED)
            .isPresent();
    StepState.Builder state =
        StepState.fresh(json.path("generation").asInt())
            .hasChanged(json.path("changed").asBoolean())
            .hasAppended(json.path("appended").asBoolean(mayHaveAppended))
            .inputs(inputs)
            .isOutdated(json.path("outdated").asBoolean());
    ending.ifPresent(state::ending);
    return state.build();
  }

  /** Records a state. One thread at a time writes those of a step. */
  public void write(String step, StepState state) throws IOException {
    ObjectNode json =
        StateFiles.create()
            .put("step", step)
            .put("generation", state.generation())
            .put("changed", state.hasChanged())
            .put("appended", state.hasAppended())
            .put("outdated", state.isOutdated());
    state.inputs().forEach(json.putArray("inputs")::add);
    state.ending().ifPresent(ending -> ending.writeTo(json.putObject("ending")));
    int position = position(step);
    int serial = serials.getOrDefault(position, 0) + 1;
    Path file = file(position, serial);
    Path draft = new Path(folder, "." + UUID.randomUUID() + ".tmp");
    // Any other record that a power cut loses only makes the step run again, or unknown.
    boolean mustLast = state.hasChanged() && state.ending().isEmpty();
    Storage.Content record =
        out -> {
          out.write((json + "\n").getBytes(UTF_8));
          if (mustLast && out.hasCapability(StreamCapabilities.HSYNC)) {
            out.hsync();
          }
        };
    if (!storage.create(file, draft, record)) {
      throw TablewrightException.invalid(
          step, "another process is carrying on this run", "Let it finish");
    }
    serials.put(position, serial);
    states.put(step, state);
  }

  private int position(String step) {
    return requireNonNull(positions.get(step));
  }

  private Path file(int position, int serial) {
    return new Path(folder, position + "-" + serial + ".json");
  }
}
