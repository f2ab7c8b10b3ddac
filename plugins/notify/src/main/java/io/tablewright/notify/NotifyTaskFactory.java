package io.tablewright.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Task;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.support.http.HttpRetries;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.time.Duration;
import java.util.List;

/** Declares the notify task. */
final class NotifyTaskFactory implements TaskFactory {
  private static final Option<URI> URL =
      Option.of(
              "url",
              "URL",
              "The webhook. It is a secret, so write it as ${env:NAME} or ${file:PATH}.",
              NotifyTaskFactory::parseUrl)
          .secret()
          .positional()
          .required();
  private static final Option<String> MESSAGE =
      Option.text("message", "TEXT", "What to say, as plain text.").required();
  private static final Option<MessageForm> FORM =
      Option.choice(
          "form", MessageForm.class, "Whose JSON to send. By default the URL's host tells.");
  private static final Option<Integer> RETRIES =
      Option.integer("retries", 0, "How often to try again after 429, 5xx or no answer.")
          .withDefault("4");
  private static final Option<Duration> TIMEOUT =
      Option.duration("timeout", "How long to wait for each answer.").withDefault("30s");

  private static URI parseUrl(String text) {
    try {
      URI url = new URI(text.strip());
      if (url.getHost() != null && String.valueOf(url.getScheme()).matches("(?i)https?")) {
        return url;
      }
    } catch (URISyntaxException malformed) {
      // Its message would show the secret.
    }
    throw new IllegalArgumentException(
        "expected a URL that begins with https:// and has no spaces");
  }

  @Override
  public String name() {
    return "notify";
  }

  @Override
  public String summary() {
    return "Post a message to Slack, Teams or any webhook.";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(URL, MESSAGE, FORM, RETRIES, TIMEOUT);
  }

  @Override
  public List<String> examples() {
    return List.of("notify https://example.com/hooks/data --message 'The load failed.'");
  }

  /** A message that comes twice does less harm than one that never comes. */
  @Override
  public boolean isRepeatable(Options options) {
    return true;
  }

  @Override
  public Task create(Options options) {
    if (options.get(MESSAGE).isBlank()) {
      throw TablewrightException.invalid("--message", "it is empty", "Give it some text");
    }
    URI url = options.get(URL);
    MessageForm form = options.find(FORM).orElseGet(() -> MessageForm.of(url.getHost()));
    return context -> {
      Webhook webhook = new Webhook(url, options.get(TIMEOUT));
      byte[] body = form.json(context.redact(options.get(MESSAGE))).toString().getBytes(UTF_8);
      int status =
          HttpRetries.call(
              webhook.shown(),
              options.get(RETRIES),
              "Try again later, or raise --retries",
              context::say,
              () -> webhook.post(body));
      return Result.builder().number("http_status", status).build();
    };
  }
}
