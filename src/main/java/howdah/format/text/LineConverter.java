package howdah.format.text;

import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.RowWriter;
import java.io.IOException;

/** Makes each line a row of one cell. */
public final class LineConverter implements PieceConverter {
  private static final long serialVersionUID = 1;

  private final int skipRows;

  public LineConverter(int skipRows) {
    this.skipRows = skipRows;
  }

  @Override
  public void convert(FileText text, BatchSink rows, Notes notes, PieceReport report)
      throws IOException {
    while (report.start == 0 && text.line() < skipRows) {
      if (text.readLine() == null) {
        if (report.endsFile) {
          throw text.tooFewLines(text.line() - 1, skipRows);
        }
        report.badCut = true;
        return;
      }
    }
    RowWriter lines = new RowWriter(1, rows);
    Value cell = new Value();
    for (String line = text.readLine(); line != null; line = text.readLine()) {
      cell.setText(line);
      if (cell.end() > text.limits().lineBytes) {
        throw text.refuse(TextFault.Kind.TOO_LONG, text.line());
      }

      boolean plainAscii = cell.end() == line.length() && line.indexOf('\0') < 0;
      lines.set(0, Type.STRING, plainAscii ? cell : cell.setText(text.clean(line, text.line())));
      lines.endRow();
      report.rows++;
    }
    lines.flush();
    report.lines = text.line() - 1;
  }
}
