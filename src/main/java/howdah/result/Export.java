package howdah.result;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import howdah.format.file.PartFormat;
import howdah.storage.Column;
import howdah.storage.JsonRows;
import howdah.storage.RowCursor;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a result as a file. It never closes the stream, lest a failure look like success. */
public record Export(
    List<Column> columns, ResultParameters query, RowCursor rows, @Nullable PartFormat encoding) {
  private static final JsonFactory JSON = new JsonFactory().setRootValueSeparator(null);

  /** The heap that a Parquet file's writer may fill. A row group takes half of it. */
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
      case TEXT -> TextLayout.write(columns, rows, out);
      case JSON, NDJSON -> writeJsonLines(out);
    }
  }

  private void encode(PartFormat.Encoder encoder) throws IOException {
    rows.copyTo(Column.types(columns), encoder::write);
    encoder.finish();
  }

  private void writeJsonLines(OutputStream out) throws IOException {
    JsonRows objects = new JsonRows(columns);
    JsonGenerator json = JSON.createGenerator(out);
    rows.copyTo(
        Column.types(columns),
        batch -> {
          for (int row = 0; row < batch.size; row++) {
            objects.write(batch, row, json);
            json.writeRaw('\n');
          }
        });
    json.flush();
  }
}
