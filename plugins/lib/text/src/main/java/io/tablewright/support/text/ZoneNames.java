package io.tablewright.support.text;

import static java.util.stream.Collectors.toMap;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Stream;

/** The offsets that abbreviations such as EST stand for. Each is the same all year. */
final class ZoneNames {
  /** Those that nearly always mean one offset. BST, CST and IST are among those that do not. */
  private static final String FIXED =
      "UT=Z WET=Z WEST=+01 CET=+01 CEST=+02 EET=+02 EEST=+03 SAST=+02 HKT=+08 SGT=+08 JST=+09"
          + " KST=+09 AWST=+08 ACST=+09:30 ACDT=+10:30 AEST=+10 AEDT=+11 NZST=+12 NZDT=+13 HST=-10"
          + " AKST=-09 AKDT=-08 PST=-08 PDT=-07 MST=-07 MDT=-06 EST=-05 EDT=-04";

  private static final Map<String, ZoneOffset> OFFSETS =
      Stream.of(FIXED.split(" "))
          .map(entry -> entry.split("=", 2))
          .collect(toMap(entry -> entry[0], entry -> ZoneOffset.of(entry[1])));

  private static final int SUMMER_SECONDS = 3600;

  private final ZoneRules rules;
  private final String winter;
  private final String summer;

  /** The user's own zone says what its names mean. */
  ZoneNames(ZoneId own) {
    this.rules = own.getRules();
    this.winter = TimeZone.getTimeZone(own).getDisplayName(false, TimeZone.SHORT, Locale.US);
    this.summer = TimeZone.getTimeZone(own).getDisplayName(true, TimeZone.SHORT, Locale.US);
  }

  /** In seconds, for a time on the clock, or {@link DateTokenizer#NO_OFFSET}. */
  int offset(String name, long localSeconds) {
    if (name.equals(winter) || name.equals(summer)) {
      return rules.getStandardOffset(Instant.ofEpochSecond(localSeconds)).getTotalSeconds()
          + (name.equals(winter) ? 0 : SUMMER_SECONDS);
    }
    ZoneOffset fixed = OFFSETS.get(name);
    return fixed == null ? DateTokenizer.NO_OFFSET : fixed.getTotalSeconds();
  }
}
