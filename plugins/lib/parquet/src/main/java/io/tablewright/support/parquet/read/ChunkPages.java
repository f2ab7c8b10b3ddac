package io.tablewright.support.parquet.read;

import io.tablewright.api.batch.Vector;
import java.io.IOException;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** The data pages of one leaf within one row group. A page is decoded only if it is loaded. */
final class ChunkPages {
  final PageReader pages;
  final Vector dictionary;
  private final StoredColumn column;
  private final Decoders decoders;
  private PageHeader header;

  /** A page's levels, each null where the leaf has none, and its values that are not NULL. */
  static final class Page {
    @Nullable RleDecoder repetitions;
    @Nullable RleDecoder definitions;
    final Decoders.Values values;

    private Page(Decoders.Values values) {
      this.values = values;
    }
  }

  /** Starts on the first page, which may have no entries. */
  ChunkPages(StoredColumn column, FileColumns file, DataType wanted, PageReader pages)
      throws IOException {
    this.column = column;
    this.pages = pages;
    this.decoders = new Decoders(column, file, wanted);
    this.dictionary = new Vector(wanted);
    this.header = pages.next();
    if (header.isSetDictionary_page_header()) {
      decoders
          .plain(pages.load())
          .read(header.getDictionary_page_header().getNum_values(), dictionary);
      pages.release();
    }
  }

  /** How many values and NULLs the page at hand has. */
  int entries() {
    if (header.isSetData_page_header_v2()) {
      return header.getData_page_header_v2().getNum_values();
    }
    return header.isSetData_page_header() ? header.getData_page_header().getNum_values() : 0;
  }

  void nextPage() throws IOException {
    header = pages.next();
  }

  /** Decodes the current page. The result is valid until the next is loaded. */
  Page load() throws IOException {
    PageBytes bytes = pages.load();
    DataPageHeaderV2 second = header.getData_page_header_v2();
    DataPageHeader first = header.getData_page_header();
    PageBytes repetitions =
        second != null
            ? bytes.takePart(second.getRepetition_levels_byte_length())
            : levels(bytes, column.repetition, first.getRepetition_level_encoding());
    PageBytes definitions =
        second != null
            ? bytes.takePart(second.getDefinition_levels_byte_length())
            : levels(bytes, column.definition, first.getDefinition_level_encoding());
    Encoding encoding = second != null ? second.getEncoding() : first.getEncoding();
    Page page = new Page(decoders.of(encoding, bytes, entries(), dictionary));
    page.repetitions = runs(repetitions, column.repetition);
    page.definitions = runs(definitions, column.definition);
    return page;
  }

  private static PageBytes levels(PageBytes page, int greatest, Encoding encoding) {
    PageReader.require(
        greatest == 0 || encoding == Encoding.RLE,
        "a page has its levels in the obsolete BIT_PACKED encoding");
    return page.takePart(greatest == 0 ? 0 : page.takeInt());
  }

  private static @Nullable RleDecoder runs(PageBytes levels, int greatest) {
    return greatest == 0
        ? null
        : new RleDecoder(levels, Integer.SIZE - Integer.numberOfLeadingZeros(greatest));
  }
}
