package io.tablewright.diff;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  private static final String MARKUP = "<img src=x><b>\"&amp;</b></td></table>";

  @TempDir Path folder;
  private Path page;

  @BeforeEach
  void writeReport() {
    new Fixture(folder)
        .parquet("old", "VALUES (1, 'plain', 1), (2, NULL, 2), (3, 'gone', 3) AS t(id, `<i>`, n)")
        .parquet("new", "VALUES (1, '" + MARKUP + "', 1), (2, '', 2) AS t(id, `<i>`, n)")
        .diff("old", "new", "--key=id", "--report=out/report.html")
        .exits(1);
    page = folder.resolve("out/report.html");
  }

  @Test
  void itMarksChangedCellsAndTheirTextStaysText() throws IOException {
    assertThat(Files.readString(page))
        .contains("<dt>Changed</dt><dd>2</dd>", "width:100.00%", ">gone<")
        .contains("<td class=\"marked bad\"><span class=\"value\">plain<")
        .contains("<td class=\"marked good\"><span class=\"absent\">empty text<")
        .doesNotContain("<img", "<b>", "<i>", "<script", "http:", "https:", "url(");
  }

  @Test
  @Tag("ci")
  void aBrowserShowsMarkupInACellAsText() throws Exception {
    var chromium =
        new ProcessBuilder(
            "chromium",
            "--headless",
            "--no-sandbox",
            "--disable-background-networking",
            "--user-data-dir=" + folder.resolve("profile"),
            "--dump-dom",
            page.toUri().toString());
    assertThat(Shell.finish(chromium.start()).ok().out())
        .contains(MARKUP.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
        .doesNotContain("<img");
  }
}
