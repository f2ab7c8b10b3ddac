package io.tablewright.load;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random nights of new, late, corrected and repeated files, against a naive model. */
@Tag("once")
class NightsPropertyTest {
  @TempDir Path folder;

  private record Line(int id, String name, int at) {}

  private record State(Map<Integer, List<Line>> loaded, List<Line> table) {}

  @ParameterizedTest
  @CsvSource({
    "1, delta, --key=id --latest-by=at",
    "2, delta, --key=id",
    "3, delta, --on-change=skip",
    "4, parquet, --on-change=load"
  })
  void theTableIsThatOfTheModel(long seed, String format, String options) throws IOException {
    Random random = new Random(seed);
    Feed feed = new Feed(folder, format);
    Map<Integer, List<Line>> landed = new TreeMap<>();
    State state = new State(Map.of(), List.of());
    for (int night = 0; night < 15; night++) {
      for (int files = night == 0 ? 1 : random.nextInt(4); files > 0; files--) {
        int day = random.nextInt(14);
        List<Line> lines =
            landed.containsKey(day) && random.nextBoolean() ? landed.get(day) : lines(random);
        landed.put(day, lines);
        feed.deliver(
            "day" + day + ".csv",
            lines.stream()
                .map(line -> line.id + "," + line.name + "," + line.at + "\n")
                .collect(joining("", Feed.HEADER, "")));
      }
      State next = load(state, landed, options);
      Run run = feed.load((Object[]) options.split(" ")).ok();
      assertThat(run.number("inserted")).isEqualTo(next.table.size() - state.table.size());
      if (night > 0 && run.number("files_loaded") > 0 && random.nextInt(4) == 0) {
        feed.run("rollback", "t").ok();
      } else {
        state = next;
      }
      if (night % 5 == 4) {
        assertThat(feed.rows())
            .as("night %d", night)
            .isEqualTo(
                state.table.stream()
                    .map(line -> line.id + "|" + line.name + "|" + line.at)
                    .sorted()
                    .toList());
      }
    }
  }

  private static List<Line> lines(Random random) {
    List<Line> lines = new ArrayList<>();
    random
        .ints(0, 30)
        .distinct()
        .limit(1 + random.nextInt(6))
        .forEach(id -> lines.add(new Line(id, "n" + random.nextInt(3), random.nextInt(3))));
    lines.add(lines.get(0));
    return lines;
  }

  private static State load(State before, Map<Integer, List<Line>> landed, String options) {
    Map<Integer, List<Line>> loaded = new HashMap<>(before.loaded);
    List<Line> table = new ArrayList<>(before.table);
    landed.forEach(
        (day, lines) -> {
          if (lines.equals(loaded.get(day))
              || (loaded.containsKey(day) && options.contains("skip"))) {
            return;
          }
          loaded.put(day, lines);
          for (Line line : lines) {
            table.removeIf(
                old ->
                    options.contains("key")
                        && old.id == line.id
                        && (!options.contains("latest") || old.at <= line.at));
            if (!options.contains("key") || table.stream().noneMatch(old -> old.id == line.id)) {
              table.add(line);
            }
          }
        });
    return new State(loaded, table);
  }
}
