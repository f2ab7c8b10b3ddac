package io.tablewright.count;

import static io.tablewright.testing.DeltaLog.add;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.tablewright.testing.DeltaLog;
import io.tablewright.testing.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses the page in a real browser, as a person would. */
@Tag("ci")
class LakeReportTest {
  private static final String HOSTILE = "<img src=x onerror=alert(1)>\"&amp;";

  /** Drives the report from the page around it, and leaves what it saw as that page's title. */
  private static final String DRIVER =
      """
      <iframe src="lake.html" onload="drive(this.contentDocument)"></iframe>
      <script>
      function drive(page) {
        const section = [...page.querySelectorAll("section")].at(-1);
        const first = () => section.querySelector("tbody .name").textContent;
        const status = () => section.querySelector("[role=status]").textContent;
        const seen = [status(), first()];
        const rows = [...section.querySelectorAll("th button")].find((button) => button.textContent === "Rows");
        rows.click();
        seen.push(first());
        rows.click();
        seen.push(first());
        const filter = section.querySelector("input");
        filter.value = "T499";
        filter.dispatchEvent(new Event("input"));
        seen.push(status());
        section.querySelector("td button").click();
        seen.push(page.querySelector("dialog circle:last-of-type title").textContent.replace(/,.*: /, ": "));
        seen.push(page.images.length);
        document.title = encodeURIComponent(JSON.stringify(seen));
      }
      </script>
      """;

  @TempDir Path folder;

  @Test
  void sortsFiltersAndChartsFiveThousandTables() throws Exception {
    for (int table = 1; table < 5000; table++) {
      DeltaLog.create(folder.resolve("lake/t" + table)).commit(add("a", table));
    }
    new DeltaLog(folder.resolve("lake/z" + HOSTILE));
    Shell.in(folder).run("count", "lake", "--report", "lake.html").exits(3);
    Files.writeString(folder.resolve("driver.html"), DRIVER);

    List<String> browser =
        new ArrayList<>(
            List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-sync",
                "--disable-background-networking",
                "--disable-component-update",
                "--allow-file-access-from-files",
                "--user-data-dir=" + Shell.TARGET.resolve("chromium-" + UUID.randomUUID()),
                "--dump-dom",
                folder.resolve("driver.html").toUri().toString()));
    if (System.getProperty("user.name").equals("root")) {
      browser.add("--no-sandbox");
    }
    String page = Shell.finish(new ProcessBuilder(browser).start()).ok().out();

    String title = page.replaceFirst("(?s).*<title>(.*)</title>.*", "$1");
    assertThat(
            new ObjectMapper().readValue(java.net.URLDecoder.decode(title, UTF_8), String[].class))
        .containsExactly(
            "200 of 5,000",
            "lake/z" + HOSTILE,
            "lake/t4999",
            "lake/t1",
            "11 of 11",
            "version 1: 499 rows",
            "0");
  }
}
