package io.tablewright.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import io.tablewright.testing.Lake;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NotifyTest {
  private static final String HOSTILE = "<!channel> *a* & [b](http://c) \"d\"\n表";

  @TempDir Path folder;

  private final List<String> bodies = new CopyOnWriteArrayList<>();
  private final Deque<String> answers = new ConcurrentLinkedDeque<>();
  private HttpServer server;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/T0/hunter2",
        call -> {
          assertThat(call.getRequestHeaders().getFirst("Content-Type"))
              .startsWith("application/json");
          bodies.add(new String(call.getRequestBody().readAllBytes(), UTF_8));
          String[] answer = Objects.toString(answers.poll(), "200 ok").split(" ", 2);
          call.getResponseHeaders().add("Retry-After", "0");
          call.getResponseHeaders().add("Location", "/T0/hunter2");
          call.sendResponseHeaders(Integer.parseInt(answer[0]), answer[1].length());
          call.getResponseBody().write(answer[1].getBytes(UTF_8));
          call.close();
        });
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private Run post(String message, Object... more) {
    Run run =
        Shell.in(folder)
            .with("HOOK", "http://127.0.0.1:" + server.getAddress().getPort() + "/T0/hunter2")
            .json(Lake.with(more, "notify", "${env:HOOK}", "--message", message));
    assertThat(run.out() + run.err()).doesNotContain("hunter2");
    return run;
  }

  private JsonNode last() throws IOException {
    return new ObjectMapper().readTree(bodies.get(bodies.size() - 1));
  }

  @Test
  void textStaysTextInEachForm() throws IOException {
    post(HOSTILE).ok();
    assertThat(last().get("text").asText()).isEqualTo(HOSTILE);

    post(HOSTILE, "--form", "slack").ok();
    assertThat(last().get("text").asText()).startsWith("&lt;!channel&gt; *a* &amp; [b]");
    assertThat(last().get("mrkdwn").asBoolean(true)).isFalse();

    post(HOSTILE, "--form", "teams").ok();
    assertThat(last().at("/attachments/0/contentType").asText())
        .isEqualTo("application/vnd.microsoft.card.adaptive");
    assertThat(last().findValuesAsText("type"))
        .contains("message", "AdaptiveCard", "TextRun")
        .doesNotContain("TextBlock");
    assertThat(String.join("\n", last().findValuesAsText("text"))).isEqualTo(HOSTILE);
  }

  @Test
  void aLongMessageIsCutToWhatTeamsTakes() {
    post(("😀".repeat(70) + "\n").repeat(1000), "--form", "teams").ok();

    assertThat(bodies.get(0).getBytes(UTF_8).length).isLessThan(28_000);
    assertThat(bodies.get(0)).contains(" ...");
  }

  @Test
  void theHostTellsTheForm() {
    assertThat(
            Stream.of(
                    "hooks.slack.com",
                    "a.webhook.office.com",
                    "p.westus.logic.azure.com",
                    "example.com")
                .map(MessageForm::of))
        .containsExactly(MessageForm.SLACK, MessageForm.TEAMS, MessageForm.TEAMS, MessageForm.JSON);
  }

  @Test
  void onlyABusyServerIsAskedAgain() {
    answers.addAll(
        List.of(
            "429 slow",
            "503 down",
            "200 Microsoft Teams endpoint returned HTTP error 429 with x",
            "202 fine"));
    assertThat(post("a").ok().number("http_status")).isEqualTo(202);
    assertThat(bodies).hasSize(4);

    answers.addAll(List.of("404 no_service", "302 /T0/hunter2", "500 a", "500 b"));
    assertThat(post("a").exits(2).err()).contains("HTTP 404 (no_service)");
    post("a").exits(2);
    post("a", "--retries", 1).exits(3);
    assertThat(bodies).hasSize(8);
  }
}
