package howdah.dataset.read;

import static java.util.Objects.requireNonNullElse;

import howdah.dataset.read.input.FileFormat;
import howdah.dataset.read.input.FileText;
import howdah.dataset.read.input.ReadLimits;
import howdah.dataset.read.input.ReadOptions;
import howdah.dataset.read.input.SourceFile;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.mapreduce.row.Bytes;
import howdah.mapreduce.row.RowFormat;
import howdah.mapreduce.row.Type;
import howdah.mapreduce.row.Value;
import howdah.table.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads a dataset's files into the row format, in memory that does not grow with them. */
public final class Converter {
  private Converter() {}

  /**
   * @throws HowdahException if the files or the options are at fault
   * @throws IOException if reading the stored files, or writing the rows, failed
   */
  public static Conversion convert(
      List<SourceFile> files, ReadOptions options, ReadLimits limits, Destination destination)
      throws IOException {
    try {
      return options.format() == FileFormat.CSV
          ? new CsvConverter(files, options, limits).convert(destination)
          : convertText(files, requireNonNullElse(options.skipRows(), 0), limits, destination);
    } catch (HowdahException refusal) {
      if (refusal.failure().code() == ErrorCode.UNREADABLE_FILE) {
        FileText.refuseDamage(files);
      }
      throw refusal;
    }
  }

  private static Conversion convertText(
      List<SourceFile> files, int skipRows, ReadLimits limits, Destination destination)
      throws IOException {
    List<Reading> readings = new ArrayList<>();
    long rowCount = 0;
    long unpacked = 0;
    Bytes row = new Bytes();
    Value cell = new Value();
    for (SourceFile file : files) {
      try (FileText text = FileText.open(file, limits, unpacked)) {
        while (text.line() < skipRows) {
          if (text.readLine() == null) {
            throw text.tooFewLines(text.line() - 1, skipRows);
          }
        }
        for (String line = text.readLine(); line != null; line = text.readLine()) {
          cell.setText(line);
          if (cell.end() > limits.lineBytes()) {
            throw text.tooLong(text.line());
          }
          boolean plainAscii = cell.end() == line.length() && line.indexOf('\0') < 0;
          if (plainAscii && line.indexOf('\t') < 0 && line.indexOf('\\') < 0) {
            row.clear()
                .append(cell.bytes())
                .append('\n'); // These searches are far quicker than escaping.
          } else {
            RowFormat.appendCell(
                row.clear(), plainAscii ? cell : cell.setText(text.clean(line, text.line())));
            RowFormat.endRow(row);
          }
          destination.writeRow(row);
          rowCount++;
        }
        readings.add(Reading.ofText(text, skipRows));
        unpacked = text.unpackedSoFar();
      }
    }
    return new Conversion(
        List.of(Column.of("line", Type.STRING)), List.of(0L), readings, rowCount, 0);
  }
}
