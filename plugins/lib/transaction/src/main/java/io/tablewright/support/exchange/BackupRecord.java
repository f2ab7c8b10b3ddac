package io.tablewright.support.exchange;

import io.tablewright.api.replace.Backup;
import java.time.Instant;

/** A backup's description as text, for connectors to store. */
public final class BackupRecord {
  private BackupRecord() {}

  public static String encode(Backup backup) {
    return new Fields()
        .put("id", backup.id())
        .put("exchange", backup.exchange())
        .put("created_at", backup.createdAt())
        .put("restored", backup.restored())
        .put("rows", backup.rows())
        .put("location", backup.location())
        .put("partitions", backup.partitions())
        .put("made_by", backup.madeByLoad() ? "load" : null)
        .put("last_load", backup.lastLoad())
        .encode();
  }

  public static Backup decode(String text, Object table) {
    Fields fields = Fields.decode(text, "a backup of " + table);
    return Backup.builder()
        .id(Long.parseLong(fields.get("id")))
        .exchange(fields.get("exchange"))
        .createdAt(Instant.parse(fields.get("created_at")))
        .restored(fields.find("restored").map(Long::valueOf).orElse(null))
        .rows(Long.parseLong(fields.get("rows")))
        .location(fields.get("location"))
        .partitions(fields.find("partitions").orElse(null))
        .madeByLoad(fields.find("made_by").isPresent())
        .lastLoad(fields.find("last_load").orElse(null))
        .build();
  }
}
