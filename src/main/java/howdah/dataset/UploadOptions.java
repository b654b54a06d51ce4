package howdah.dataset;

import static java.util.Objects.requireNonNullElse;

import howdah.dataset.read.Format;
import howdah.dataset.read.ReadOptions;
import howdah.mapreduce.row.Type;
import howdah.table.Names;
import howdah.web.HowdahException;
import howdah.web.Words;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The query parameters of an upload. */
public class UploadOptions {
  private static final Map<String, Type> TYPES =
      Map.of(
          "integer",
          Type.INTEGER,
          "decimal",
          Type.DECIMAL,
          "date",
          Type.DATE,
          "string",
          Type.STRING);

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
  @Nullable Format format;

  @RestQuery
  @Parameter(
      description =
          "Such as windows-1252. By default the body's charset, else the byte-order mark, else UTF-8.")
  @Nullable String encoding;

  @RestQuery
  @Parameter(description = "One character, or the word tab. Worked out by default.")
  @Nullable String delimiter;

  @RestQuery
  @Min(0)
  @Max(1_000_000)
  @Parameter(description = "Lines to skip. By default a title above the table is skipped.")
  @Nullable Integer skipRows;

  @RestQuery
  @Parameter(description = "Whether the first row holds names. Worked out by default.")
  @Nullable Boolean header;

  @RestQuery
  @Parameter(description = "Column names, in order. With them header defaults to false.")
  List<String> column = List.of();

  @RestQuery
  @Parameter(
      description =
          "name:type, to overrule inference. The types are integer, decimal, date and string.")
  List<String> type = List.of();

  @RestQuery
  @Parameter(description = "More spellings of \"missing\". Numbers match by value.")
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
          "What a ragged row, or a cell that breaks a given type, does. By default it fails the upload.")
  ReadOptions.@Nullable OnBadRow onBadRow;

  /** Refuses what can be refused before a byte of the body is read. */
  void check() {
    charset();
    optionsFor(requireNonNullElse(format, Format.CSV));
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
          Words.quote(name)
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
    return optionsFor(tabular > 0 ? Format.CSV : Format.TEXT);
  }

  ReadOptions optionsFor(Format chosen) {
    if (chosen == Format.TEXT) {
      refuseCsvOptions();
    }
    return new ReadOptions(
        chosen,
        delimiterCharacter(),
        skipRows,
        header,
        cleaned(column),
        givenTypes(),
        cleaned(nullValue),
        decimal,
        dateOrder,
        requireNonNullElse(trim, true),
        requireNonNullElse(onBadRow, ReadOptions.OnBadRow.FAIL));
  }

  private void refuseCsvOptions() {
    Map<String, Boolean> given =
        Map.of(
            "delimiter",
            delimiter != null,
            "header",
            header != null,
            "column",
            !column.isEmpty(),
            "type",
            !type.isEmpty(),
            "nullValue",
            !nullValue.isEmpty(),
            "decimal",
            decimal != null,
            "dateOrder",
            dateOrder != null,
            "trim",
            Boolean.TRUE.equals(trim),
            "onBadRow",
            onBadRow == ReadOptions.OnBadRow.SKIP);
    new TreeMap<>(given)
        .forEach(
            (option, isGiven) -> {
              if (isGiven) {
                throw HowdahException.invalid(
                    option,
                    "it applies to CSV, and this upload is read as text. Set format=csv, or leave it out.");
              }
            });
  }

  private static List<String> cleaned(List<String> texts) {
    return texts.stream().map(text -> Words.normalize(text.strip())).toList();
  }

  private @Nullable Character delimiterCharacter() {
    if (delimiter == null) {
      return null;
    }
    if (delimiter.equalsIgnoreCase("tab") || delimiter.equals("\\t")) {
      return '\t';
    }
    if (delimiter.length() != 1 || "\"\r\n".contains(delimiter)) {
      throw HowdahException.invalid(
          "delimiter", "give one character other than a quote or a line break, or the word tab.");
    }
    return delimiter.charAt(0);
  }

  private List<ReadOptions.GivenType> givenTypes() {
    Map<String, ReadOptions.GivenType> types = new LinkedHashMap<>();
    for (String entry : cleaned(type)) {
      int colon = entry.lastIndexOf(':');
      Type given = TYPES.get(Words.lower(entry.substring(colon + 1).strip()));
      if (colon < 1 || given == null) {
        throw HowdahException.invalid(
            "type",
            Words.quote(entry)
                + " is not name:type, with a type of integer, decimal, date or string.");
      }
      String columnName = entry.substring(0, colon).strip();
      if (types.put(Names.key(columnName), new ReadOptions.GivenType(columnName, given)) != null) {
        throw HowdahException.invalid(
            "type", "column " + Words.quote(columnName) + " is given twice.");
      }
    }
    return List.copyOf(types.values());
  }
}
