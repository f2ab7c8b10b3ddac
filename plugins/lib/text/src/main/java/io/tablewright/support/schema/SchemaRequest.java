package io.tablewright.support.schema;

import dev.failsafe.ExecutionContext;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.MalformedURLException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** Fetches a schema over HTTP, patiently but within limits. */
final class SchemaRequest {
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final int MAX_REDIRECTS = 10;
  private static final int TOO_MANY_REQUESTS = 429;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);

  private final URI origin;
  private final String shown;
  private final Options options;
  private final Consumer<String> say;

  SchemaRequest(String url, String shown, Options options, Consumer<String> say) {
    this.shown = shown;
    this.options = options;
    this.say = say;
    this.origin = uri(url);
  }

  /** The body, cut just past the size limit. */
  byte[] send() {
    RetryPolicy<byte[]> retries =
        RetryPolicy.<byte[]>builder()
            .handle(IOException.class)
            .abortOn(List.of(SSLHandshakeException.class, UnknownHostException.class))
            .withMaxRetries(options.get(SchemaSource.RETRIES))
            .withDelayFn(SchemaRequest::pause)
            .onRetryScheduled(
                retry ->
                    say.accept(
                        shown + ": " + describe(retry.getLastException()) + "; trying again."))
            .build();
    try {
      return Failsafe.with(retries).get(this::attempt);
    } catch (FailsafeException failure) {
      throw TablewrightException.failed(
              shown,
              describe(failure),
              "Try again later, or raise --schema-retries or --schema-timeout")
          .causedBy(failure);
    }
  }

  private static String describe(Throwable failure) {
    return failure instanceof UnknownHostException
            || failure.getCause() instanceof UnknownHostException
        ? "its host is not known"
        : TablewrightException.describe(failure);
  }

  private static Duration pause(ExecutionContext<byte[]> attempts) {
    Duration usual = FIRST_PAUSE.multipliedBy(1L << Math.min(attempts.getAttemptCount() - 1, 6));
    Throwable failure = attempts.getLastException();
    return failure instanceof Busy && ((Busy) failure).asked != null
        ? ((Busy) failure).asked
        : usual;
  }

  private byte[] attempt() throws IOException {
    long millis =
        Math.min(Integer.MAX_VALUE, Math.max(1, options.get(SchemaSource.TIMEOUT).toMillis()));
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
    URI uri = origin;
    for (int hop = 0; hop <= MAX_REDIRECTS; hop++) {
      HttpURLConnection connection = connect(uri, (int) millis);
      try {
        int status = connection.getResponseCode();
        String next = connection.getHeaderField("Location");
        if (!REDIRECTS.contains(status) || next == null) {
          requireSuccess(status, connection, uri);
          return body(connection, deadline);
        }
        uri = redirect(uri, next);
      } finally {
        connection.disconnect();
      }
    }
    throw TablewrightException.invalid(shown, "it redirects without end", "Check the URL");
  }

  private HttpURLConnection connect(URI uri, int timeoutMillis) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection();
    connection.setInstanceFollowRedirects(false);
    connection.setConnectTimeout(timeoutMillis);
    connection.setReadTimeout(timeoutMillis);
    connection.setRequestProperty("Accept", "application/json");
    if (isTrusted(uri)) {
      options
          .find(SchemaSource.TOKEN)
          .ifPresent(token -> connection.setRequestProperty("Authorization", "Bearer " + token));
      for (String header : options.get(SchemaSource.HEADER)) {
        String[] parts = header.split(":", 2);
        connection.setRequestProperty(parts[0], parts[1].strip());
      }
    }
    return connection;
  }

  /** Secrets go only to the host and the port that the user named. */
  private boolean isTrusted(URI uri) {
    return uri.getHost().equalsIgnoreCase(origin.getHost()) && uri.getPort() == origin.getPort();
  }

  private URI redirect(URI from, String location) {
    URI to;
    try {
      to = uri(new URL(from.toURL(), location).toString());
    } catch (MalformedURLException malformed) {
      throw notHttp();
    }
    if (isSecure(from) && !isSecure(to)) {
      throw TablewrightException.invalid(shown, "it redirects from HTTPS to HTTP", "Check the URL");
    }
    return to;
  }

  private static boolean isSecure(URI uri) {
    return uri.getScheme().equalsIgnoreCase("https");
  }

  private URI uri(String text) {
    try {
      URI uri = new URI(text.replace(" ", "%20"));
      if (uri.getHost() == null || !String.valueOf(uri.getScheme()).matches("(?i)https?")) {
        throw notHttp();
      }
      return URI.create(uri.toASCIIString());
    } catch (URISyntaxException malformed) {
      throw notHttp();
    }
  }

  private TablewrightException notHttp() {
    return TablewrightException.invalid(
        shown, "it is not a valid HTTP URL, or redirects to something else", "Check --schema");
  }

  private void requireSuccess(int status, HttpURLConnection connection, URI uri) throws Busy {
    String answer = "the server answered HTTP " + status;
    if (status == TOO_MANY_REQUESTS || status >= HttpURLConnection.HTTP_INTERNAL_ERROR) {
      Duration asked = retryAfter(connection);
      if (asked != null && asked.compareTo(LONGEST_PAUSE) > 0) {
        throw TablewrightException.failed(
            shown, answer + " and asks to wait " + asked.toSeconds() + " s", "Try again then");
      }
      throw new Busy(answer, asked);
    }
    if (status == HttpURLConnection.HTTP_UNAUTHORIZED
        || status == HttpURLConnection.HTTP_FORBIDDEN) {
      throw TablewrightException.invalid(
          shown,
          answer,
          isTrusted(uri)
              ? "Check --schema-token or --schema-header"
              : "It redirects to "
                  + uri.getHost()
                  + ", which gets no secrets unless --schema names it");
    }
    if (status / 100 != 2) {
      throw TablewrightException.invalid(shown, answer, "Check the URL");
    }
  }

  /** Retry-After holds seconds or a date. */
  private static @Nullable Duration retryAfter(HttpURLConnection connection) {
    long seconds = connection.getHeaderFieldLong("Retry-After", -1);
    if (seconds >= 0) {
      return Duration.ofSeconds(seconds);
    }
    long date = connection.getHeaderFieldDate("Retry-After", -1);
    return date < 0 ? null : Duration.ofMillis(Math.max(0, date - System.currentTimeMillis()));
  }

  private static byte[] body(HttpURLConnection connection, long deadline) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    byte[] block = new byte[1 << 13];
    InputStream in = connection.getInputStream();
    for (int read = in.read(block);
        read >= 0 && body.size() <= SchemaSource.MAX_BYTES;
        read = in.read(block)) {
      body.write(block, 0, read);
      if (System.nanoTime() - deadline > 0) {
        throw new SocketTimeoutException("Read timed out");
      }
    }
    return body.toByteArray();
  }

  /** An answer that says to come back later. */
  private static final class Busy extends IOException {
    private static final long serialVersionUID = 1;

    private final @Nullable Duration asked;

    Busy(String message, @Nullable Duration asked) {
      super(message);
      this.asked = asked;
    }
  }
}
