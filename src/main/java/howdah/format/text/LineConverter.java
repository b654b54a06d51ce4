package howdah.format.text;

import howdah.engine.row.RowFormat;
import howdah.engine.row.RowSink;
import howdah.engine.value.Bytes;
import howdah.engine.value.Value;
import java.io.IOException;

/** Makes each line a row of one cell. */
public final class LineConverter implements PieceConverter {
  private static final long serialVersionUID = 1;

  private final int skipRows;

  public LineConverter(int skipRows) {
    this.skipRows = skipRows;
  }

  @Override
  public void convert(FileText text, RowSink rows, Notes notes, PieceReport report)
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
    Bytes row = new Bytes();
    Value cell = new Value();
    for (String line = text.readLine(); line != null; line = text.readLine()) {
      cell.setText(line);
      if (cell.end() > text.limits().lineBytes) {
        throw text.refuse(TextFault.Kind.TOO_LONG, text.line());
      }
      // These searches are far quicker than escaping.
      boolean plainAscii = cell.end() == line.length() && line.indexOf('\0') < 0;
      if (plainAscii && line.indexOf('\t') < 0 && line.indexOf('\\') < 0) {
        row.clear().append(cell.bytes()).append('\n');
      } else {
        RowFormat.appendCell(
            row.clear(), plainAscii ? cell : cell.setText(text.clean(line, text.line())));
        RowFormat.endRow(row);
      }
      rows.write(row);
      report.rows++;
    }
    report.lines = text.line() - 1;
  }
}
