package io.tablewright.files.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Storage;
import io.tablewright.files.source.Cells;
import io.tablewright.files.source.InputFile;
import io.tablewright.files.source.RecordSource;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * A workbook of zipped XML. Sheets are streamed; of the shared texts, only those needed are read.
 */
final class XlsxWorkbook implements Workbook {
  private static final String PROPERTIES = "docProps/app.xml";
  private static final int MAX_SHARED_BYTES = 1 << 30;

  private static final Pattern MERGED =
      Pattern.compile("mergeCell\\s[^>]*?ref=[\"']([A-Z]+\\d+:[A-Z]+\\d+)");

  private final InputFile file;
  private final ZipFile zip;

  /** The part of each sheet, by name. */
  private final Map<String, String> sheets = new LinkedHashMap<>();

  private final Set<String> hidden = new HashSet<>();
  private final List<CellFormat> styles = new ArrayList<>();
  private final Vector sharedTexts = new Vector(DataTypes.StringType);
  private @Nullable XmlPart unreadTexts;
  private boolean is1904;
  private boolean isExtract;

  private XlsxWorkbook(InputFile file, ZipFile zip) {
    this.file = file;
    this.zip = zip;
  }

  static Workbook open(InputFile file, Storage storage) throws IOException {
    XlsxWorkbook workbook;
    try {
      workbook = new XlsxWorkbook(file, file.unzip(storage));
    } catch (ZipException malformed) {
      throw Workbook.unreadable(file, malformed);
    }
    try {
      workbook.readContents();
      return workbook;
    } catch (IOException | XMLStreamException | RuntimeException malformed) {
      workbook.close();
      throw Workbook.unreadable(file, malformed);
    }
  }

  private void readContents() throws IOException, XMLStreamException {
    String book = related("").getOrDefault("/officeDocument", "xl/workbook.xml");
    Map<String, String> parts = related(book);
    try (XmlPart xml = part(book)) {
      for (String next = xml.nextWithin(""); next != null; next = xml.nextWithin("")) {
        if (next.equals("workbookPr")) {
          is1904 |= Set.of("1", "true").contains(xml.attribute("date1904", ""));
        } else if (next.equals("sheet") && parts.containsKey(xml.attribute("id", ""))) {
          String name = XmlPart.unescape(xml.attribute("name", ""));
          sheets.put(name, parts.get(xml.attribute("id", "")));
          if (!xml.attribute("state", "visible").equals("visible")) {
            hidden.add(name);
          }
        }
      }
    }
    if (entry(PROPERTIES).isPresent()) {
      try (XmlPart xml = part(PROPERTIES)) {
        isExtract = xml.find("Application", "") && xml.text().equals(OWN_APPLICATION);
      } catch (XMLStreamException malformed) {
        // Only an extract's properties matter, and those are well formed.
        isExtract = false;
      }
    }
    String formats = parts.get("/styles");
    if (formats != null) {
      readStyles(formats);
    }
    String texts = parts.get("/sharedStrings");
    unreadTexts = texts == null || entry(texts).isEmpty() ? null : part(texts);
  }

  /** The parts that a part refers to: worksheets by their id, others by the end of their type. */
  private Map<String, String> related(String part) throws IOException, XMLStreamException {
    int slash = part.lastIndexOf('/') + 1;
    String folder = part.substring(0, slash);
    Map<String, String> parts = new HashMap<>();
    try (XmlPart xml = part(folder + "_rels/" + part.substring(slash) + ".rels")) {
      while (xml.find("Relationship", "")) {
        String type = xml.attribute("Type", "").replaceFirst(".*/", "/");
        String target = xml.attribute("Target", "");
        parts.put(
            type.equals("/worksheet")
                ? xml.attribute("Id", "")
                : type + (type.equals("/table") ? parts.size() : ""),
            target.startsWith("/")
                ? target.substring(1)
                : (folder + target).replaceFirst("[^/]+/\\.\\./", ""));
      }
    }
    return parts;
  }

  private void readStyles(String part) throws IOException, XMLStreamException {
    Map<Integer, String> codes = new HashMap<>();
    Map<Integer, CellFormat> formats = new HashMap<>();
    try (XmlPart xml = part(part)) {
      while (xml.find("numFmt", "") && !xml.attribute("numFmtId", "").isEmpty()) {
        // Those of the table come first; conditional formats may use their ids again.
        codes.putIfAbsent(
            Integer.parseInt(xml.attribute("numFmtId", "")), xml.attribute("formatCode", ""));
      }
    }
    try (XmlPart xml = part(part)) {
      xml.find("cellXfs", "");
      while (xml.find("xf", "cellXfs")) {
        int format = Integer.parseInt(xml.attribute("numFmtId", "0"));
        styles.add(formats.computeIfAbsent(format, id -> new CellFormat(id, codes.get(id))));
      }
    }
  }

  private Optional<? extends ZipEntry> entry(String name) {
    return zip.stream()
        .filter(entry -> entry.getName().replace('\\', '/').equalsIgnoreCase(name))
        .findFirst();
  }

  private XmlPart part(String name) throws IOException, XMLStreamException {
    ZipEntry entry = entry(name).orElseThrow(() -> new ZipException("it has no " + name));
    return new XmlPart(zip.getInputStream(entry));
  }

  @Override
  public boolean isExtract() {
    return isExtract;
  }

  CellFormat format(int style) {
    return style < styles.size() ? styles.get(style) : CellFormat.GENERAL;
  }

  @Override
  public boolean isHidden(String sheet) {
    return hidden.contains(sheet);
  }

  /** They follow the rows, which are searched through many times faster than they are parsed. */
  @Override
  public List<String> mergedCells(String sheet) throws IOException {
    try (InputStream in =
        zip.getInputStream(entry(requireNonNull(sheets.get(sheet))).orElseThrow())) {
      String text = "";
      for (byte[] next = in.readNBytes(1 << 16); next.length > 0; next = in.readNBytes(1 << 16)) {
        text = StringUtils.right(text, 16) + new String(next, StandardCharsets.ISO_8859_1);
        if (text.contains("mergeCells") && text.matches("(?s).*<(\\w+:)?mergeCells.*")) {
          String rest = text + new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
          return MERGED.matcher(rest).results().map(range -> range.group(1)).collect(toList());
        }
      }
      return List.of();
    } catch (ZipException | EOFException malformed) {
      throw Workbook.unreadable(file, malformed);
    }
  }

  @Override
  public Set<Long> totalsRows(String sheet) {
    String part = requireNonNull(sheets.get(sheet));
    Set<Long> rows = new HashSet<>();
    try {
      boolean hasRelations = entry(part.replaceFirst("[^/]*$", "_rels/$0.rels")).isPresent();
      for (Map.Entry<String, String> related :
          (hasRelations ? related(part) : Map.<String, String>of()).entrySet()) {
        if (related.getKey().matches("/table\\d+")) {
          try (XmlPart xml = part(related.getValue())) {
            if (xml.find("table", "") && !xml.attribute("totalsRowCount", "0").equals("0")) {
              rows.add(Long.valueOf(xml.attribute("ref", "").replaceFirst(".*\\D", "")));
            }
          }
        }
      }
    } catch (IOException | XMLStreamException | RuntimeException malformed) {
      throw Workbook.unreadable(file, malformed);
    }
    return rows;
  }

  void putSharedText(int index, int column, SheetRow row) throws XMLStreamException {
    while (sharedTexts.size() <= index) {
      if (unreadTexts == null || !unreadTexts.find("si", "")) {
        throw new XMLStreamException("it has no shared text " + index);
      }
      byte[] text = unreadTexts.richText("si").getBytes(UTF_8);
      if (sharedTexts.footprint() + text.length > MAX_SHARED_BYTES) {
        throw new XMLStreamException("it has more than 1 GB of shared text");
      }
      sharedTexts.add(text, 0, text.length);
    }
    row.put(
        column, sharedTexts.bytes(), sharedTexts.start(index), sharedTexts.end(index), Cells.TEXT);
  }

  @Override
  public List<String> sheets() {
    return List.copyOf(sheets.keySet());
  }

  @Override
  public RecordSource.Reader read(String sheet) {
    try {
      return new XlsxSheet(
          file, this, part(requireNonNull(sheets.get(sheet))), new SheetRow(is1904));
    } catch (IOException | XMLStreamException malformed) {
      throw Workbook.unreadable(file, malformed);
    }
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
