package howdah.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import howdah.engine.expression.JsonPath;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.RowWriter;
import howdah.format.text.FileText;
import howdah.format.text.PieceConverter;
import howdah.format.text.PieceReport;
import howdah.format.text.TextFault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Converts JSON with an object on each line ({@code byLine}), or with objects in any layout, which
 * may be in arrays. Only JSON by line can be read in pieces, or past a broken line. The findings
 * are a map from each key to its {@link JsonProfile}, and each note is a {@link BadJson}.
 */
public final class JsonConverter implements PieceConverter {
  private static final long serialVersionUID = 1;

  public static final int MOST_DEPTH = 100;
  public static final int LONGEST_KEYS_IN_ALL = 200_000;

  /** Python writes NaN and Infinity unquoted. */
  public static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .streamReadConstraints(JsonPath.limitedOnlyInDepth(MOST_DEPTH))
          .build();

  private final JsonLayout layout;
  private final boolean byLine;
  private final List<Object> rowsPath;
  private final long mostRows;
  private final boolean skipsBadRows;

  /** {@code rowsPath} leads from each top-level value to its rows: see {@link JsonPath#stepsOf}. */
  public JsonConverter(
      JsonLayout layout,
      boolean byLine,
      List<Object> rowsPath,
      long mostRows,
      boolean skipsBadRows) {
    this.rowsPath = new ArrayList<>(rowsPath);
    this.layout = layout;
    this.byLine = byLine;
    this.mostRows = mostRows;
    this.skipsBadRows = skipsBadRows;
  }

  @Override
  public void convert(FileText text, BatchSink rows, Notes notes, PieceReport report)
      throws IOException {
    Run run = new Run(text, rows, notes, report);
    report.findings = run.objects.profiles();
    if (byLine) {
      run.readLines();
    } else {
      run.readDocuments();
    }
    run.rows.flush();
  }

  private final class Run {
    private final FileText text;
    private final RowWriter rows;
    private final Notes notes;
    private final PieceReport report;
    private final JsonObjects objects;

    private long rowsLeft = mostRows;

    Run(FileText text, BatchSink rows, Notes notes, PieceReport report) {
      this.text = text;
      this.rows = new RowWriter(layout.written.size(), rows);
      this.notes = notes;
      this.report = report;
      objects = new JsonObjects(text, layout);
    }

    void readLines() throws IOException {
      for (String line; rowsLeft > 0 && (line = text.readLine()) != null; ) {
        report.lines = text.line();
        if (line.length() > text.limits().lineBytes) {
          throw text.refuse(TextFault.Kind.TOO_LONG, text.line());
        }
        // Files that were joined end to end keep their byte-order marks.
        try (JsonParser parser = JSON.createParser(StringUtils.stripStart(line, "\uFEFF"))) {
          // Such files also lack a line break between them, if one has none at its end.
          while (parser.nextToken() != null) {
            objects.read(parser);
            write();
          }
        } catch (JsonProcessingException e) {
          reject(explain(e), text.line(), false);
        } catch (BadJson bad) {
          reject(bad, text.line(), false);
        }
      }
    }

    void readDocuments() throws IOException {
      try (JsonParser parser = JSON.createParser(text.reader())) {
        try {
          text.beginRow(1);
          while (rowsLeft > 0 && next(parser) != null) {
            long line = text.line();
            if (!readRows(parser, 0)) {
              reject(new BadJson(BadJson.Kind.NO_ROWS, "", ""), line, true);
            }
          }
        } catch (JsonProcessingException e) {
          reject(explain(e), parser.currentLocation().getLineNr(), true);
        }
      }
    }

    /** Restarts the count towards the row limit, since skipped JSON may be of any length. */
    private @Nullable JsonToken next(JsonParser parser) throws IOException {
      JsonToken token = parser.nextToken();
      text.beginRow(parser.currentTokenLocation().getLineNr());
      return token;
    }

    /**
     * Reads the value that the parser is at, to which the first {@code steps} of {@link #rowsPath}
     * have led. Returns whether the rest of the path leads to rows.
     */
    private boolean readRows(JsonParser parser, int steps) throws IOException {
      JsonToken start = parser.currentToken();
      boolean arrived = steps == rowsPath.size();
      if (arrived
          && start != JsonToken.START_ARRAY
          && (steps == 0 || start == JsonToken.START_OBJECT)) {
        readElement(parser);
        return true;
      }
      boolean found = arrived && start == JsonToken.START_ARRAY;
      for (int position = 0;
          start.isStructStart()
              && rowsLeft > 0
              && !Objects.requireNonNull(next(parser)).isStructEnd();
          position++) {
        Object step = start == JsonToken.START_OBJECT ? parser.currentName() : position;
        if (start == JsonToken.START_OBJECT) {
          next(parser);
        }
        if (arrived) {
          readElement(parser);
        } else if (step.equals(rowsPath.get(steps))) {
          found |= readRows(parser, steps + 1);
        } else {
          skipTo(depthAround(parser), parser);
        }
      }
      return found;
    }

    private int depthAround(JsonParser parser) {
      return parser.getParsingContext().getNestingDepth()
          - (parser.currentToken().isStructStart() ? 1 : 0);
    }

    private void skipTo(int depth, JsonParser parser) throws IOException {
      while (rowsLeft > 0 && parser.getParsingContext().getNestingDepth() > depth) {
        next(parser);
      }
    }

    private void readElement(JsonParser parser) throws IOException {
      int depth = depthAround(parser);
      try {
        objects.read(parser);
        write();
      } catch (BadJson bad) {
        long line = text.line();
        if (bad.kind == BadJson.Kind.NOT_AN_OBJECT && parser.isExpectedStartArrayToken()) {
          int position = parser.getParsingContext().getParent().getCurrentIndex();
          bad.rowsAt = parser.nextToken() == JsonToken.START_OBJECT ? position : -1;
        }
        reject(bad, line, false);
        skipTo(depth, parser);
      }
    }

    private void write() throws IOException {
      objects.profileAndWrite(report.file, rows);
      if (rows.textOfRow() > 2L * text.limits().lineBytes) {
        throw text.refuse(TextFault.Kind.TOO_LONG, text.line());
      } else if (!layout.written.isEmpty()) {
        rows.endRow();
      }
      report.rows++;
      rowsLeft--;
    }

    private BadJson explain(JsonProcessingException failure) {
      return failure instanceof StreamConstraintsException
          ? new BadJson(BadJson.Kind.TOO_DEEP, "", "")
          : new BadJson(BadJson.Kind.SYNTAX, "", failure.getOriginalMessage());
    }

    private void reject(BadJson bad, long line, boolean endsReading) throws IOException {
      bad.line = line;
      bad.endsReading = endsReading;
      notes.add(bad);
      rowsLeft = skipsBadRows && !endsReading && bad.kind != BadJson.Kind.MAP ? rowsLeft - 1 : 0;
    }
  }
}
