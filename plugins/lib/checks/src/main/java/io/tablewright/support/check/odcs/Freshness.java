package io.tablewright.support.check.odcs;

import io.tablewright.support.check.CheckResult;
import io.tablewright.support.check.CheckSuite;
import io.tablewright.support.check.Unrunnable;
import io.tablewright.support.contract.Contract;
import io.tablewright.support.contract.Element;
import io.tablewright.support.schema.ContractTypes;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.StructField;

/** The {@code latency} service level: how old the latest value of a column may be. */
final class Freshness {
  private static final Pattern LENGTH = Pattern.compile("([\\d.]+)\\s*([a-z]+)");

  /** These are about the service, and no table's rows can show whether they are kept. */
  private static final Pattern OTHER_LEVELS =
      Pattern.compile(
          "(?i)(general|timeOf)?availability|throughput|errorRate|endOf(Support|Life)|retention|frequency"
              + "|timeTo(Detect|Notify|Repair)|av|th|er|ga|es|el|re|fy|td|tn|tr");

  private static final Map<String, Duration> UNITS =
      Map.of(
          "s|secs?|seconds?", Duration.ofSeconds(1),
          "m|mins?|minutes?", Duration.ofMinutes(1),
          "h|hrs?|hours?", Duration.ofHours(1),
          "d|days?", Duration.ofDays(1),
          "w|wk|weeks?", Duration.ofDays(7),
          "mo|months?", Duration.ofDays(31),
          "y|yrs?|years?", Duration.ofDays(365));

  private final CheckSuite suite;
  private final Contract contract;
  private final Element object;
  private final Clock clock;

  Freshness(CheckSuite suite, Contract contract, Element object, Clock clock) {
    this.suite = suite;
    this.contract = contract;
    this.object = object;
    this.clock = clock;
  }

  void addAll() throws IOException {
    for (Element level : contract.root().all("slaProperties")) {
      if (level.text("property").matches("(?i)latency|ly|freshness")) {
        String elements =
            level.has("element")
                ? level.text("element")
                : contract.root().text("slaDefaultElement");
        for (String element : elements.split(",", -1)) {
          add(element.strip(), (level.text("value") + " " + level.text("unit")).strip());
        }
      } else if (!OTHER_LEVELS.matcher(level.text("property")).matches()) {
        suite.add(
            CheckResult.notRun(
                "service level " + level.text("property"), "the standard has no such level"));
      }
    }
  }

  private void add(String element, String limit) throws IOException {
    int dot = element.lastIndexOf('.');
    String property = element.substring(dot + 1);
    Optional<Element> owner =
        dot < 0 ? Optional.of(object) : contract.object(element.substring(0, dot));
    if (owner.isPresent() && !owner.get().equals(object)) {
      return;
    }
    suite.add(
        (property.isEmpty() ? "the table" : property) + " is fresh within " + limit,
        () -> {
          if (property.isEmpty() || owner.isEmpty()) {
            throw new Unrunnable(
                "its element must name a property of the contract, as OBJECT.PROPERTY");
          }
          StructField column =
              ContractChecks.columns(suite.table(), object, List.of(property)).apply(0);
          if (!(column.dataType() instanceof DatetimeType)) {
            throw Literals.misfit(column, "a latency");
          }
          Duration longest = duration(limit);
          ZoneId zone =
              object.properties().stream()
                  .filter(listed -> listed.isCalled(property))
                  .findFirst()
                  .flatMap(new ContractTypes(contract, Optional.empty())::zone)
                  .orElse(clock.getZone());
          return name -> judge(name, suite.scan().latest(column), zone, longest);
        });
  }

  private CheckResult judge(String name, Optional<Object> latest, ZoneId zone, Duration longest) {
    if (latest.isEmpty()) {
      return CheckResult.of(name, false, "no row has a value");
    }
    Duration age = Duration.between(instant(latest.get(), zone), clock.instant());
    String hours = String.format(Locale.ROOT, "%,.1f", age.abs().toSeconds() / 3600.0);
    return CheckResult.of(
            name,
            age.compareTo(longest) <= 0,
            "the latest is "
                + latest.get()
                + ", "
                + hours
                + (age.isNegative() ? " hours in the future" : " hours ago"))
        .measuring(BigDecimal.valueOf(age.toSeconds()));
  }

  /** A date counts from its start, as it does when Spark makes it a time. */
  private static Instant instant(Object value, ZoneId zone) {
    if (value instanceof LocalDate) {
      return ((LocalDate) value).atStartOfDay(zone).toInstant();
    }
    return value instanceof Instant
        ? (Instant) value
        : ((LocalDateTime) value).atZone(zone).toInstant();
  }

  private static Duration duration(String text) {
    Matcher parts = LENGTH.matcher(text.toLowerCase(Locale.ROOT));
    for (Map.Entry<String, Duration> unit : UNITS.entrySet()) {
      if (parts.matches() && parts.group(2).matches(unit.getKey())) {
        return Duration.ofMillis(
            (long) (Literals.number(parts.group(1)).doubleValue() * unit.getValue().toMillis()));
      }
    }
    try {
      return Duration.parse(text);
    } catch (DateTimeParseException malformed) {
      throw new Unrunnable(
          "it needs a number and a unit, such as value: 26 and unit: h", malformed);
    }
  }
}
