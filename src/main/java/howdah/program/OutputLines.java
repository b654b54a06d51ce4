package howdah.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.engine.expression.Cast;
import howdah.engine.spelling.Unicode;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.RowWriter;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.storage.Column;
import howdah.work.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.util.LineReader;

/** Makes a row of each line that a program wrote, with no quotes, no header and no trimming. */
final class OutputLines {
  private final Program program;
  private final int longestLine;

  private final Value cell = new Value();
  private String file = "";
  private long number;

  OutputLines(Program program, int longestLine) {
    this.program = program;
    this.longestLine = longestLine;
  }

  void read(String name, InputStream text, RowWriter rows) throws IOException {
    file = name;
    number = 0;
    LineReader lines = new LineReader(text, new byte[] {'\n'});
    org.apache.hadoop.io.Text line = new org.apache.hadoop.io.Text();
    while (lines.readLine(line, longestLine + 1, longestLine + 2) > 0) {
      number++;
      Threads.stopIfInterrupted();
      write(decode(ByteBuffer.wrap(line.getBytes(), 0, line.getLength())), rows);
    }
  }

  private String decode(ByteBuffer bytes) {
    if (bytes.remaining() > longestLine) {
      throw refusal("it is over the limit of " + Messages.size(longestLine) + ".");
    }
    try {
      String line = UTF_8.newDecoder().decode(bytes).toString();
      if (line.indexOf('\0') < 0) {
        return line;
      }
    } catch (CharacterCodingException notText) {
      // It gets the same refusal as a line with a NUL.
    }
    throw refusal(
        "it is not text in UTF-8. The program's last job must write text, as TextOutputFormat does.");
  }

  private void write(String line, RowWriter rows) throws IOException {
    List<Column> columns = program.columns();
    int cells = 1 + StringUtils.countMatches(line, program.delimiter());
    if (cells != columns.size()) {
      throw refusal(
          "%s has %d cells between %s, and the type has %d columns."
              .formatted(
                  Messages.quote(line),
                  cells,
                  Messages.quote(program.delimiter()),
                  columns.size()));
    }

    int start = 0;
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      int end = --cells == 0 ? line.length() : line.indexOf(program.delimiter(), start);
      rows.set(i, column.type(), valueOf(line.substring(start, end), column));
      start = end + program.delimiter().length();
    }
    rows.endRow();
  }

  /** Hive's {@code \N} means null. So does an empty cell, unless its column is a string. */
  private Value valueOf(String text, Column column) {
    if (text.equals("\\N") || (text.isEmpty() && column.type() != Type.STRING)) {
      return cell.setNull();
    } else if (column.type() == Type.STRING) {
      return cell.setText(Unicode.normalize(text));
    }
    String spelling = text.equals(text.strip()) ? Cast.literal(text, column.type()) : null;
    if (spelling == null) {
      throw refusal(
          "%s is not %s, which the column %s must be."
              .formatted(
                  Messages.quote(text), column.type().noun(), Messages.quote(column.name())));
    }
    return cell.setText(spelling);
  }

  private HowdahException refusal(String problem) {
    return new HowdahException(
        ErrorCode.UNREADABLE_OUTPUT,
        "In the program's output, " + file + ", line " + number + ": " + problem);
  }
}
