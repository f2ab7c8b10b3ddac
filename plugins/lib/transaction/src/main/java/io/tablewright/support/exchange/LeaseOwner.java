package io.tablewright.support.exchange;

import io.tablewright.api.replace.Terms;
import io.tablewright.api.replace.Terms.Purpose;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The run that a lease belongs to. */
final class LeaseOwner {

  private final Fields fields;

  private LeaseOwner(Fields fields) {
    this.fields = fields;
  }

  static LeaseOwner thisRun(Terms terms, Instant now) {
    return new LeaseOwner(
        LocalProcess.describe()
            .put("purpose", terms.purpose())
            .put("term", terms.lease())
            .put("since", now)
            .put("user", System.getProperty("user.name"))
            .put("thread", Thread.currentThread().getId()));
  }

  static LeaseOwner of(Lease lease, Object table) {
    return new LeaseOwner(Fields.decode(lease.holder(), "the lease on " + table));
  }

  String encode() {
    return fields.encode();
  }

  Purpose purpose() {
    return Purpose.valueOf(fields.get("purpose"));
  }

  Duration term() {
    return Duration.parse(fields.get("term"));
  }

  /** Whether it ran on this machine and is gone, so that there is no need to wait for it. */
  boolean isKnownDead() {
    return LocalProcess.isKnownDead(fields);
  }

  /** Plain writes and loads take turns, unless one thread would then wait for itself. */
  boolean waitsFor(LeaseOwner other) {
    return List.of(Purpose.WRITE, Purpose.LOAD).containsAll(List.of(purpose(), other.purpose()))
        && !Stream.of(LocalProcess.SPACE, LocalProcess.NUMBER, "thread")
            .allMatch(name -> fields.find(name).equals(other.fields.find(name)));
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "a %s that %s began at %s (process %s)",
        purpose().name().toLowerCase(Locale.ROOT),
        fields.get("user"),
        fields.get("since"),
        fields.get(LocalProcess.NUMBER));
  }
}
