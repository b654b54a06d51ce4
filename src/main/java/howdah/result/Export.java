package howdah.result;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import howdah.mapreduce.row.Bytes;
import howdah.mapreduce.row.Row;
import howdah.mapreduce.row.Type;
import howdah.mapreduce.task.PartFormat;
import howdah.table.Column;
import howdah.table.JsonRows;
import howdah.table.RowCursor;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a whole result in a format for files. It never closes the stream, which would end it well.
 */
public record Export(
    List<Column> columns, ResultParameters query, RowCursor rows, @Nullable PartFormat encoding) {
  private static final JsonFactory JSON = new JsonFactory().setRootValueSeparator(null);
  private static final int BUFFER = 64 << 10;

  /** What a Parquet file's writer may hold, of which half is a row group. */
  static final int PARQUET_MEMORY = 32 << 20;

  public String mediaType() {
    String type = query.format().mediaType();
    return type.startsWith("text/") ? type + "; charset=UTF-8" : type;
  }

  public String suffix() {
    return query.format() == ResultParameters.Format.TEXT
        ? ".txt"
        : "." + query.format().spelling();
  }

  public void write(OutputStream out) throws IOException {
    switch (query.format()) {
      case CSV, PARQUET -> encode(requireNonNull(encoding).open(out, PARQUET_MEMORY));
      case TEXT -> writeText(out);
      case JSON, NDJSON -> writeJsonLines(out);
    }
  }

  private void encode(PartFormat.Encoder encoder) throws IOException {
    for (Row row = rows.next(); row != null; row = rows.next()) {
      encoder.write(row);
    }
    encoder.finish();
  }

  /**
   * The row format as it is, but for null, which is nothing, the backslash, which is itself, and
   * the Z that a timestamptz is shown with.
   */
  private void writeText(OutputStream out) throws IOException {
    Bytes text = new Bytes();
    for (Row row = rows.next(); row != null; row = rows.next()) {
      byte[] bytes = row.bytes();
      int column = 0;
      for (int i = row.start(); i < row.end(); i++) {
        if (bytes[i] == '\t' || bytes[i] == '\n') {
          if (columns.get(column++).type() == Type.TIMESTAMPTZ && bytes[i - 1] != 'N') {
            text.append('Z');
          }
          text.append(bytes[i]);
        } else if (bytes[i] == '\\' && bytes[i + 1] == 'N') {
          i++;
        } else {
          text.append(bytes[i] == '\\' && bytes[i + 1] == '\\' ? bytes[i++] : bytes[i]);
        }
      }
      if (text.length() >= BUFFER) {
        out.write(text.array(), 0, text.length());
        text.clear();
      }
    }
    out.write(text.array(), 0, text.length());
  }

  private void writeJsonLines(OutputStream out) throws IOException {
    JsonRows objects = new JsonRows(columns);
    JsonGenerator json = JSON.createGenerator(out);
    for (Row row = rows.next(); row != null; row = rows.next()) {
      objects.write(row, json);
      json.writeRaw('\n');
    }
    json.flush();
  }
}
