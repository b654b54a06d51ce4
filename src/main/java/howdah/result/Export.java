package howdah.result;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import howdah.mapreduce.row.Bytes;
import howdah.mapreduce.row.Row;
import howdah.mapreduce.row.Type;
import howdah.mapreduce.row.Value;
import howdah.table.Column;
import howdah.table.JsonRows;
import howdah.table.RowCursor;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * Writes a whole result in a format for files. It never closes the stream, which would end it well.
 */
record Export(List<Column> columns, ResultQuery query) {
  private static final JsonFactory JSON = new JsonFactory().setRootValueSeparator(null);
  private static final int BUFFER = 64 << 10;

  /** Keeps an empty string apart from null, and padding from being trimmed by the next reader. */
  private static final QuoteStrategy QUOTING =
      new QuoteStrategy() {
        @Override
        public boolean quoteEmpty(int line, int column) {
          return true;
        }

        @Override
        public boolean quoteValue(int line, int column, String value) {
          // A spreadsheet that splits at semicolons or tabs would start a new cell there.
          return value.length() != value.strip().length()
              || value.indexOf(';') >= 0
              || value.indexOf('\t') >= 0;
        }
      };

  String mediaType() {
    return switch (query.format()) {
      case CSV -> "text/csv; charset=UTF-8";
      case TEXT -> "text/plain; charset=UTF-8";
      case JSON, NDJSON -> "application/x-ndjson";
    };
  }

  String suffix() {
    return query.format() == ResultQuery.Format.TEXT ? ".txt" : "." + query.format().spelling();
  }

  void write(RowCursor rows, OutputStream out) throws IOException {
    switch (query.format()) {
      case CSV -> writeCsv(rows, out);
      case TEXT -> writeText(rows, out);
      case JSON, NDJSON -> writeJsonLines(rows, out);
    }
  }

  private void writeCsv(RowCursor rows, OutputStream out) throws IOException {
    CsvWriter csv =
        CsvWriter.builder()
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(QUOTING)
            .bufferSize(BUFFER)
            .build(out, UTF_8);
    if (requireNonNullElse(query.header, true)) {
      csv.writeRecord(Column.names(columns).stream().map(this::inert).toList());
    }
    Value cell = new Value();
    Value scratch = new Value();
    for (Row row = rows.next(); row != null; row = rows.next()) {
      CsvWriter.CsvWriterRecord record = csv.writeRecord();
      for (int i = 0; i < columns.size(); i++) {
        Type type = columns.get(i).type();
        Value value = type.shown(row.read(i, cell), scratch);
        record.writeField(
            value.isNull() ? null : type == Type.STRING ? inert(value.text()) : value.text());
      }
      record.endRecord();
    }
    csv.flush();
  }

  private String inert(String text) {
    boolean formula = !text.isEmpty() && "=+-@\t\r".indexOf(text.charAt(0)) >= 0;
    return formula && requireNonNullElse(query.escapeFormulas, true) ? "'" + text : text;
  }

  /**
   * The row format as it is, but for null, which is nothing, the backslash, which is itself, and
   * the Z that a timestamptz is shown with.
   */
  private void writeText(RowCursor rows, OutputStream out) throws IOException {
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

  private void writeJsonLines(RowCursor rows, OutputStream out) throws IOException {
    JsonRows objects = new JsonRows(columns);
    JsonGenerator json = JSON.createGenerator(out);
    for (Row row = rows.next(); row != null; row = rows.next()) {
      objects.write(row, json);
      json.writeRaw('\n');
    }
    json.flush();
  }
}
