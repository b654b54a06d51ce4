package howdah.dataset;

import howdah.mapreduce.spelling.DateOrder;
import static java.util.Objects.requireNonNullElse;

import howdah.dataset.read.input.FileFormat;
import howdah.dataset.read.input.ReadOptions;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.mapreduce.csv.Dialect;
import howdah.mapreduce.row.Type;
import howdah.mapreduce.text.Names;
import howdah.mapreduce.text.Unicode;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The query parameters of an upload. */
public class UploadParameters {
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
          "By default csv for a name ending in .csv or .tsv or those content types, else text.")
  @Nullable FileFormat format;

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
  @Max(1_000_000)
  @Parameter(description = "Lines to skip. By default a title above the table is skipped.")
  @Nullable Integer skipRows;

  @RestQuery
  @Min(0)
  @Max(1_000_000)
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
          "name:type, to overrule inference. The types are integer, decimal, date, time, timestamp, timestamptz, boolean and string.")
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
  @Parameter(description = "Whether spaces around a cell are dropped. True by default.")
  @Nullable Boolean trim;

  @RestQuery
  @Parameter(
      description =
          "What a ragged row, a broken quote, or a cell that breaks a given type, does. By default it fails the upload.")
  ReadOptions.@Nullable OnBadRow onBadRow;

  /** Refuses what can be refused before a byte of the body is read. */
  void check() {
    charset();
    optionsFor(requireNonNullElse(format, FileFormat.CSV));
  }

  String datasetName(List<Original> files) {
    return requireNonNullElse(name, files.get(0).name());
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

  ReadOptions readOptions(List<Original> files) {
    if (format != null) {
      return optionsFor(format);
    }
    long tabular =
        name != null && Original.isTabularName(name)
            ? files.size()
            : files.stream().filter(Original::tabular).count();
    if (tabular > 0 && tabular < files.size()) {
      throw HowdahException.invalid(
          "format", "only some of the files are named as CSV. Set format=csv or format=text.");
    }
    return optionsFor(tabular > 0 ? FileFormat.CSV : FileFormat.TEXT);
  }

  ReadOptions optionsFor(FileFormat chosen) {
    if (chosen == FileFormat.TEXT) {
      refuseCsvOptions();
    }
    return new ReadOptions(
        chosen,
        null,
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
        requireNonNullElse(onBadRow, ReadOptions.OnBadRow.FAIL));
  }

  private void refuseCsvOptions() {
    Map<String, Boolean> given = new TreeMap<>();
    given.put("delimiter", delimiter != null);
    given.put("quote", quote != null);
    given.put("escape", escape != null);
    given.put("comment", comment != null);
    given.put("skipFooter", skipFooter != null);
    given.put("header", header != null);
    given.put("totals", totals != null);
    given.put("fill", Boolean.TRUE.equals(fill));
    given.put("column", !column.isEmpty());
    given.put("type", !type.isEmpty());
    given.put("datePattern", !datePattern.isEmpty());
    given.put("nullValue", !nullValue.isEmpty());
    given.put("decimal", decimal != null);
    given.put("dateOrder", dateOrder != null);
    given.put("trim", Boolean.TRUE.equals(trim));
    given.put("onBadRow", onBadRow == ReadOptions.OnBadRow.SKIP);
    given.forEach(
        (option, isGiven) -> {
          if (isGiven) {
            throw HowdahException.invalid(
                    option,
                    "it applies to CSV, and this upload is read as text. Set format=csv, or leave it out.")
                .with(List.of(Remedy.of("format", "csv")));
          }
        });
  }

  private static List<String> cleaned(List<String> texts) {
    return texts.stream().map(text -> Unicode.normalize(text.strip())).toList();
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
      int colon = entry.lastIndexOf(':');
      String spelling = entry.substring(colon + 1).strip();
      Type given =
          Stream.of(Type.values())
              .filter(
                  each -> colon > 0 && each != Type.NULL && each.name().equalsIgnoreCase(spelling))
              .findFirst()
              .orElseThrow(
                  () ->
                      HowdahException.invalid(
                          "type",
                          Messages.quote(entry)
                              + " is not name:type, with a type of integer, decimal, date, time, timestamp, timestamptz, boolean or string."));
      String columnName = entry.substring(0, colon).strip();
      types.put(Names.key(columnName), new ReadOptions.GivenType(columnName, given));
    }
    return List.copyOf(types.values());
  }
}
