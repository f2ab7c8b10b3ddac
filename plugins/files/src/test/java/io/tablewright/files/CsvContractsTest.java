package io.tablewright.files;

import io.tablewright.testing.LakeContracts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

class CsvContractsTest extends LakeContracts {
  @Override
  public String reference(String name) {
    return folder().resolve(name + ".csv").toString();
  }

  @Override
  public void create(String name, Map<String, String> rows) throws IOException {
    List<String> lines = new ArrayList<>(List.of("key,value"));
    rows.forEach(
        (key, value) ->
            lines.add(key + "," + (value == null ? "" : '"' + value.replace("\"", "\"\"") + '"')));
    Files.write(Path.of(reference(name)), lines);
  }

  @Override
  public void drop(String name) throws IOException {
    Files.delete(Path.of(reference(name)));
  }
}
