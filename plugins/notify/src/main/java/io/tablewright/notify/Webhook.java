package io.tablewright.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.TablewrightException;
import io.tablewright.support.http.HttpRetries;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Posts to a URL whose path and query are secret. */
final class Webhook {
  private static final int ANSWER_BYTES = 200;

  /** Teams' older webhooks say that they are busy in an answer of 200. */
  private static final Pattern HIDDEN_ERROR =
      Pattern.compile("endpoint returned HTTP error (\\d{3})");

  private final URI url;
  private final int timeoutMillis;

  Webhook(URI url, Duration timeout) {
    this.url = url;
    this.timeoutMillis = (int) Math.min(Integer.MAX_VALUE, Math.max(1, timeout.toMillis()));
  }

  String shown() {
    return "The webhook at " + url.getHost();
  }

  /** One try. Returns the HTTP status of a success. */
  int post(byte[] json) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) url.toURL().openConnection();
    try {
      // A redirect would turn the POST into a GET, which can succeed and post nothing.
      connection.setInstanceFollowRedirects(false);
      connection.setConnectTimeout(timeoutMillis);
      connection.setReadTimeout(timeoutMillis);
      connection.setRequestProperty("Content-Type", "application/json; charset=utf-8");
      connection.setDoOutput(true);
      connection.setFixedLengthStreamingMode(json.length);
      try (OutputStream out = connection.getOutputStream()) {
        out.write(json);
      }
      return judge(connection);
    } finally {
      connection.disconnect();
    }
  }

  private int judge(HttpURLConnection connection) throws IOException {
    int status = connection.getResponseCode();
    InputStream body =
        status / 100 == 2 ? connection.getInputStream() : connection.getErrorStream();
    String answer = body == null ? "" : new String(body.readNBytes(ANSWER_BYTES), UTF_8).strip();
    Matcher hidden = HIDDEN_ERROR.matcher(answer);
    status = hidden.find() ? Integer.parseInt(hidden.group(1)) : status;
    HttpRetries.throwIfBusy(shown(), status, connection);
    if (status / 100 != 2) {
      // Slack answers with a word such as no_service. A longer answer may repeat the URL.
      String reason = answer.matches("[a-z_]+") ? " (" + answer + ")" : "";
      throw TablewrightException.invalid(
          shown(), "it answered HTTP " + status + reason, "Check the URL and --form");
    }
    return status;
  }
}
