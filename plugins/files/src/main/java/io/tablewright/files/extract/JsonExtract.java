package io.tablewright.files.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.support.JoinedFile;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Set;
import org.apache.spark.sql.types.StructType;

/** JSON Lines in which every object has every key. */
final class JsonExtract implements ExtractFormat {
  private static final long serialVersionUID = 1;

  private final StructType columns;
  private final ZoneId zone;

  JsonExtract(StructType columns, ZoneId zone) {
    this.columns = columns;
    this.zone = zone;
  }

  @Override
  public Encoder encoder(Set<String> cautions) {
    ValueSpelling[] spellings = ValueSpelling.of(columns, zone, cautions);
    byte[][] keys = new byte[spellings.length][];
    Arrays.setAll(
        keys,
        i ->
            ((i == 0 ? "{" : ",") + ValueSpelling.quotedJson(spellings[i].column()) + ":")
                .getBytes(UTF_8));
    return (values, row, out) -> {
      for (int i = 0; i < spellings.length; i++) {
        out.put(keys[i], 0, keys[i].length);
        spellings[i].writeJson(values[i], row, out);
      }
      out.put('}');
      out.put('\n');
    };
  }

  @Override
  public void join(JoinedFile parts, OutputStream out) throws IOException {
    parts.readParts(part -> part.transferTo(out));
  }
}
