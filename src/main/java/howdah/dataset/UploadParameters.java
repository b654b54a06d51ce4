package howdah.dataset;

import static java.util.Objects.requireNonNullElse;

import howdah.engine.expression.JsonPath;
import howdah.engine.spelling.Unicode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.csv.Dialect;
import howdah.format.text.Names;
import howdah.http.paging.Labels;
import howdah.read.input.Applicability;
import howdah.read.input.FileFormat;
import howdah.read.input.ReadOptions;
import howdah.storage.Column;
import howdah.work.Expiry;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The query parameters of an upload. */
public class UploadParameters {
  static final int MOST_LINES_SKIPPED = 1_000_000;
  private static final int LONGEST_COMMENT_MARK = 20;

  @RestQuery
  @Parameter(
      description =
          "The dataset's name; the first file's by default. For a raw body it is also the file's name.")
  @Nullable String name;

  @RestQuery
  @Parameter(
      description =
          "A dataset whose files to read again, with only the options given now. Send no body.")
  @Nullable String from;

  @RestQuery
  @Parameter(
      description =
          "Files, folders or globs in HDFS to read, within the folders that you have been granted. Send no body.")
  List<String> path = List.of();

  @RestQuery
  @Parameter(description = "key:value, by which datasets can be listed.")
  List<String> label = List.of();

  @RestQuery
  @Min(0)
  @Max(Expiry.LONGEST_SECONDS)
  @Parameter(description = "Delete the dataset this long after it has been read.")
  @Nullable Integer expiresAfterSeconds;

  @RestQuery
  @Parameter(
      description =
          "By default from the files' content if they are Parquet, ORC or workbooks, else from their names, else text.")
  @Nullable FileFormat format;

  @RestQuery
  @Parameter(description = "The sheet of a workbook to read. By default the only one with data.")
  @Nullable String sheet;

  @RestQuery
  @Parameter(
      description =
          "In JSON, the path of the array that holds the rows, such as $.items, or $ for the objects themselves. Worked out by default.")
  @Nullable String rows;

  @RestQuery
  @Parameter(
      description =
          "Such as windows-1252. By default the body's charset, else the byte-order mark, else UTF-8.")
  @Nullable String encoding;

  @RestQuery
  @Parameter(
      description =
          "One character, the word tab, or the word spaces for any run of them. Worked out by default.")
  @Nullable String delimiter;

  @RestQuery
  @Parameter(description = "The quote character, or the word none. A double quote by default.")
  @Nullable String quote;

  @RestQuery
  @Parameter(description = "How a quote is written inside a cell: twice, by default, or as \\\".")
  ReadOptions.@Nullable Escape escape;

  @RestQuery
  @Parameter(
      description =
          "What comment lines start with, or the word none. By default, lines that start with # and do not fit the table are comments.")
  @Nullable String comment;

  @RestQuery
  @Min(0)
  @Max(MOST_LINES_SKIPPED)
  @Parameter(description = "Lines to skip. By default a title above the table is skipped.")
  @Nullable Integer skipRows;

  @RestQuery
  @Min(0)
  @Max(MOST_LINES_SKIPPED)
  @Parameter(
      description = "Lines to drop at the end. By default notes below the table are dropped.")
  @Nullable Integer skipFooter;

  @RestQuery
  @Parameter(
      description =
          "What to do with a last row that is labelled as a total. By default it is skipped if its figures are the columns' sums, and asked about if not.")
  ReadOptions.@Nullable Totals totals;

  @RestQuery
  @Parameter(
      description =
          "Whether nulls stand for the cells that a row lacks at its end, and for the columns that a file lacks. False by default.")
  @Nullable Boolean fill;

  @RestQuery
  @Parameter(description = "Whether the first row holds names. Worked out by default.")
  @Nullable Boolean header;

  @RestQuery
  @Parameter(
      description =
          "Column names, in order. With them, the first row is data unless it is plainly a header.")
  List<String> column = List.of();

  @RestQuery
  @Parameter(
      description =
          "name:type, to overrule inference. The types are integer, decimal, date, time, timestamp, timestamptz, interval, boolean and string.")
  List<String> type = List.of();

  @RestQuery
  @Parameter(
      description =
          "name:pattern, to read a column by a java.time pattern such as dd/MMM/yyyy:HH:mm:ss Z.")
  List<String> datePattern = List.of();

  @RestQuery
  @Parameter(
      description =
          "More spellings of \"missing\", each for all columns or, as name:value, for one. Numbers match by value.")
  List<String> nullValue = List.of();

  @RestQuery
  @Parameter(description = "The decimal mark. Worked out by default.")
  ReadOptions.@Nullable DecimalMark decimal;

  @RestQuery
  @Parameter(description = "How to read 01/02/2024. Worked out by default.")
  ReadOptions.@Nullable DateOrder dateOrder;

  @RestQuery
  @Parameter(
      description =
          "What a pair of quotes with nothing between is in a string column. By default it is the empty string if the column also has bare empty cells, and otherwise null.")
  ReadOptions.@Nullable QuotedEmpty quotedEmpty;

  @RestQuery
  @Parameter(description = "Whether spaces around a cell are dropped. True by default.")
  @Nullable Boolean trim;

  @RestQuery
  @Parameter(
      description =
          "What a ragged row, a broken quote, or a cell that breaks a given type, does. By default it fails the upload.")
  ReadOptions.@Nullable OnBadRow onBadRow;

  /** As {@link #check}, for an append. */
  public void checkForTable() {
    check();
    if (!label.isEmpty() || expiresAfterSeconds != null) {
      throw HowdahException.invalid(
          label.isEmpty() ? "expiresAfterSeconds" : "label",
          "it applies to a dataset, and not to a table's rows.");
    }
  }

  /** Refuses what can be refused before a byte of the body is read. */
  void check() {
    charset();
    Labels.parse(label);
    ReadOptions options = optionsFor(format);
    if (from != null && !path.isEmpty()) {
      throw HowdahException.invalid("path", "give either path or from.");
    } else if (format != null && from == null && path.isEmpty()) {
      // With from or path, an option may be meant for a key=value folder's column.
      Applicability.check(options, format);
    }
  }

  String datasetName(List<Original> files) {
    return requireNonNullElse(name, path.isEmpty() ? files.get(0).name() : path.get(0));
  }

  @Nullable Charset charset() {
    return encoding == null ? null : charsetNamed(encoding);
  }

  static Charset charsetNamed(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw HowdahException.invalid(
          "encoding",
          Messages.quote(name)
              + " is not a known encoding. Try UTF-8, UTF-16LE, windows-1252 or ISO-8859-1.");
    }
  }

  /** A dataset name such as {@code a.csv} means CSV, if some file's own name means plain text. */
  ReadOptions readOptions(List<Original> files) {
    boolean namedCsv =
        name != null
            && FileFormat.ofName(name) == FileFormat.CSV
            && files.stream().limit(1).noneMatch(first -> name.equals(first.name()));
    boolean unnamed = files.stream().anyMatch(file -> file.namedFormat() == FileFormat.TEXT);
    return optionsFor((format == null && namedCsv && unnamed) ? FileFormat.CSV : format);
  }

  ReadOptions optionsFor(@Nullable FileFormat chosen) {
    return new ReadOptions(
        chosen,
        sheet,
        delimiterCharacter(),
        quoteCharacter(),
        escape,
        commentMark(),
        skipRows,
        skipFooter,
        header,
        totals,
        Boolean.TRUE.equals(fill),
        cleaned(column),
        givenTypes(),
        cleaned(datePattern),
        cleaned(nullValue),
        decimal,
        dateOrder,
        requireNonNullElse(trim, true),
        requireNonNullElse(onBadRow, ReadOptions.OnBadRow.FAIL),
        quotedEmpty,
        rowsPath(),
        /* forTable= */ false);
  }

  private static List<String> cleaned(List<String> texts) {
    return texts.stream().map(text -> Unicode.normalize(text.strip())).toList();
  }

  private @Nullable String rowsPath() {
    try {
      Optional.ofNullable(rows).ifPresent(JsonPath::stepsOf);
      return rows;
    } catch (IllegalArgumentException e) {
      throw HowdahException.invalid("rows", String.valueOf(e.getMessage()));
    }
  }

  private @Nullable Character delimiterCharacter() {
    if (delimiter == null) {
      return null;
    }
    if (delimiter.equalsIgnoreCase("tab") || delimiter.equals("\\t")) {
      return '\t';
    }
    if (delimiter.equalsIgnoreCase(ReadOptions.SPACES)) {
      return Dialect.SPACES;
    }
    if (delimiter.length() != 1 || "\"\r\n".contains(delimiter)) {
      throw HowdahException.invalid(
          "delimiter",
          "give one character other than a quote or a line break, the word tab, or the word spaces.");
    }
    return delimiter.charAt(0);
  }

  private @Nullable String quoteCharacter() {
    if (quote == null || quote.equalsIgnoreCase(ReadOptions.NONE)) {
      return quote == null ? null : "";
    }
    if (quote.length() != 1 || quote.isBlank() || quote.equals("\\") || quote.equals(delimiter)) {
      throw HowdahException.invalid(
          "quote",
          "give one character other than a space, a backslash or the delimiter, or the word none.");
    }
    return quote;
  }

  private @Nullable String commentMark() {
    if (comment == null || comment.equalsIgnoreCase(ReadOptions.NONE)) {
      return comment == null ? null : "";
    }
    if (comment.isBlank()
        || comment.length() > LONGEST_COMMENT_MARK
        || comment.matches("(?s).*[\r\n].*")) {
      throw HowdahException.invalid(
          "comment",
          "give up to %d characters with no line break, or the word none. In a URL, # is written %%23."
              .formatted(LONGEST_COMMENT_MARK));
    }
    return comment;
  }

  /** Of two types for one column the later wins, so that a remedy can be added to any options. */
  private List<ReadOptions.GivenType> givenTypes() {
    Map<String, ReadOptions.GivenType> types = new LinkedHashMap<>();
    for (String entry : cleaned(type)) {
      Column given = Column.parse("type", entry);
      types.put(Names.key(given.name()), new ReadOptions.GivenType(given.name(), given.type()));
    }
    return List.copyOf(types.values());
  }
}
