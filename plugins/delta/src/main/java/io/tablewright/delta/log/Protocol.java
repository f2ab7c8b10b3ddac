package io.tablewright.delta.log;

import static java.util.stream.Collectors.toList;

import com.google.auto.value.AutoValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a table demands of its readers and writers. */
@AutoValue
abstract class Protocol {
  static final String COLUMN_MAPPING = "columnMapping";
  static final String TIMESTAMP_NTZ = "timestampNtz";

  /** That of a new table, with no features but append-only tables and invariants. */
  static final Protocol PLAIN = of(1, 2, List.of(), List.of());

  /** The version from which writers' features are listed by name. */
  private static final int LISTING_WRITER_VERSION = 7;

  /** What each earlier writer version adds to those before it. */
  private static final List<List<String>> IMPLIED =
      List.of(
          List.of(),
          List.of("appendOnly", "invariants"),
          List.of("checkConstraints"),
          List.of("changeDataFeed", "generatedColumns"),
          List.of(COLUMN_MAPPING),
          List.of("identityColumns"));

  /** The further features whose rules a commit of whole files keeps. */
  private static final Set<String> WRITABLE =
      Set.of("allowColumnDefaults", "clustering", "domainMetadata", "inCommitTimestamp");

  private static final int MAX_READER_VERSION = 3;

  /** The reader features that leave a count as the live files' rows less their deleted ones. */
  private static final Set<String> UNDERSTOOD =
      Set.of(
          "columnMapping",
          "deletionVectors",
          "timestampNtz",
          "typeWidening",
          "typeWidening-preview",
          "v2Checkpoint",
          "vacuumProtocolCheck",
          "variantShredding",
          "variantShredding-preview",
          "variantType",
          "variantType-preview");

  /** With these, the newest commits may be known only to a catalog. Some are writer features. */
  private static final Pattern CATALOG_MANAGED =
      Pattern.compile("(catalogManaged|catalogOwned|coordinatedCommits|managedCommit).*");

  abstract long readerVersion();

  abstract long writerVersion();

  abstract List<String> readerFeatures();

  abstract List<String> writerFeatures();

  static Protocol of(
      long readerVersion,
      long writerVersion,
      List<String> readerFeatures,
      List<String> writerFeatures) {
    return new AutoValue_Protocol(readerVersion, writerVersion, readerFeatures, writerFeatures);
  }

  private List<String> features() {
    return writerVersion() >= LISTING_WRITER_VERSION
        ? writerFeatures()
        : IMPLIED.stream()
            .limit(Math.max(0, writerVersion()))
            .flatMap(List::stream)
            .collect(toList());
  }

  /** A feature that only Delta's own writer knows how to keep, if there is one. */
  final Optional<String> foreignFeature() {
    if (writerVersion() < 1 || writerVersion() > LISTING_WRITER_VERSION) {
      return Optional.of("writer version " + writerVersion());
    }
    return features().stream()
        .filter(feature -> !UNDERSTOOD.contains(feature) && !WRITABLE.contains(feature))
        .filter(feature -> IMPLIED.stream().noneMatch(some -> some.contains(feature)))
        .findFirst();
  }

  /** The least protocol that also has one of the two features that new columns can need. */
  final Protocol with(String feature) {
    if (features().contains(feature)) {
      return this;
    }
    if (feature.equals(COLUMN_MAPPING) && writerVersion() < LISTING_WRITER_VERSION) {
      return of(2, 5, List.of(), List.of());
    }
    List<String> writers = new ArrayList<>(features());
    List<String> readers =
        new ArrayList<>(readerVersion() == 2 ? List.of(COLUMN_MAPPING) : readerFeatures());
    writers.add(feature);
    readers.add(feature);
    return of(MAX_READER_VERSION, LISTING_WRITER_VERSION, readers, writers);
  }

  /** The {@code protocol} action of a commit. */
  final Map<String, Object> fields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("minReaderVersion", readerVersion());
    fields.put("minWriterVersion", writerVersion());
    if (readerVersion() == MAX_READER_VERSION) {
      fields.put("readerFeatures", readerFeatures());
    }
    if (writerVersion() == LISTING_WRITER_VERSION) {
      fields.put("writerFeatures", writerFeatures());
    }
    return fields;
  }

  /** Why the log alone does not give the content of such a table, if it does not. */
  final Optional<String> obstacle() {
    if (readerVersion() > MAX_READER_VERSION) {
      return Optional.of("it needs the unknown reader version " + readerVersion());
    }
    return Stream.concat(readerFeatures().stream(), writerFeatures().stream())
        .filter(feature -> CATALOG_MANAGED.matcher(feature).matches())
        .map(feature -> "a catalog manages its commits (" + feature + ")")
        .findFirst()
        .or(
            () ->
                readerFeatures().stream()
                    .filter(feature -> !UNDERSTOOD.contains(feature))
                    .map(feature -> "it has the unknown reader feature " + feature)
                    .findFirst());
  }
}
