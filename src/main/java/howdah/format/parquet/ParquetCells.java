package howdah.format.parquet;

import howdah.engine.value.Value;
import org.apache.parquet.VersionParser;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** The cells of one column of one row group, as Parquet's library gives them one by one. */
interface ParquetCells {
  /** The value is good until the next call. */
  Value next();

  void skip();

  /** A column that lies in no list or map. */
  static ParquetCells flat(
      MessageType schema,
      String[] path,
      PageReadStore pages,
      @Nullable String writer,
      ParquetWriterHints hints) {
    ColumnDescriptor leaf = schema.getColumnDescription(path);
    ParquetValues values = new ParquetValues(leaf.getPrimitiveType(), hints);
    ColumnReader reader =
        new ColumnReaderImpl(leaf, pages.getPageReader(leaf), values, versionOf(writer));
    int defined = leaf.getMaxDefinitionLevel();
    Value nothing = new Value();
    return new ParquetCells() {
      @Override
      public Value next() {
        boolean present = reader.getCurrentDefinitionLevel() == defined;
        if (present) {
          reader.writeCurrentValueToConverter();
        }
        reader.consume();
        return present ? values.latest() : nothing;
      }

      @Override
      public void skip() {
        if (reader.getCurrentDefinitionLevel() == defined) {
          reader.skip();
        }
        reader.consume();
      }
    };
  }

  /** Parquet's library needs the writer's version, to work around that version's faults. */
  static VersionParser.@Nullable ParsedVersion versionOf(@Nullable String writer) {
    try {
      return writer == null ? null : VersionParser.parse(writer);
    } catch (VersionParser.VersionParseException e) {
      return null;
    }
  }
}
