package howdah.table;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.jobtype.plan.Field;
import howdah.jobtype.plan.Fields;
import howdah.settings.Owners;
import howdah.warehouse.HiveName;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The body of a {@code PUT}. It has at most one of {@code source}, {@code path} and {@code hive}.
 */
public record TableRequest(
    @Nullable String source,
    @Nullable String path,
    @Nullable String hive,
    JsonNode options,
    Details details) {
  private static final int MOST_READERS = 1000;
  private static final int LONGEST_READER = 300;
  private static final int LONGEST_DESCRIPTION = 10_000;

  private static final Field<String> SOURCE =
      Field.text(
          "source",
          "The id of a dataset or of a finished job, or another table's name. The table keeps those rows.");
  private static final Field<String> PATH =
      Field.exactText(
          "path",
          "A folder or a glob in HDFS, or the folder of an Iceberg or Delta Lake table. Each job sees the files that are there when it is submitted.");
  private static final Field<String> HIVE =
      Field.text(
          "hive",
          "A table of the metastore, as database.table. Each job sees it as it is when the job is submitted.");
  private static final Field<JsonNode> OPTIONS =
      Field.object(
          "options", "With path: an upload's options, such as {\"type\": [\"store:string\"]}.");
  private static final Field<String> DESCRIPTION =
      Field.text("description", "What the table holds. It stays as it is, if this is left out.");
  private static final Field<List<String>> READERS =
      Field.texts(
          "readers",
          "The owners who may read its rows, or * for all. They stay as they are, if this is left out.");
  public static final List<Field<?>> FIELDS =
      List.of(SOURCE, PATH, HIVE, OPTIONS, DESCRIPTION, READERS);

  /** What a request sets besides the rows. Null leaves it as it is. */
  record Details(@Nullable String description, @Nullable List<String> readers) {
    void applyTo(NamedTable table) {
      table.description = requireNonNullElse(description, table.description);
      table.readers = requireNonNullElse(readers, table.readers);
    }
  }

  static TableRequest of(JsonNode body) {
    Fields fields = new Fields("", body, FIELDS);
    String source = fields.find(SOURCE).orElse(null);
    String path = fields.find(PATH).orElse(null);
    String description = fields.find(DESCRIPTION).orElse(null);
    String hive =
        fields.find(HIVE).map(name -> HiveName.parse(HIVE.name(), name).toString()).orElse(null);
    if (Stream.of(source, path, hive).filter(Objects::nonNull).count() > 1) {
      throw HowdahException.invalid(
          (hive == null ? PATH : HIVE).name(), "give only one of source, path and hive.");
    } else if (path == null && fields.find(OPTIONS).isPresent()) {
      throw HowdahException.invalid(
          OPTIONS.name(), "they say how to read the files under path, so give that too.");
    } else if (description != null && description.length() > LONGEST_DESCRIPTION) {
      throw HowdahException.overLimit(
          DESCRIPTION.name(), "it is over the limit of " + LONGEST_DESCRIPTION + " characters.");
    }
    return new TableRequest(
        source,
        path,
        hive,
        fields.find(OPTIONS).orElseGet(JsonNodeFactory.instance::objectNode),
        new Details(description, fields.find(READERS).map(TableRequest::checked).orElse(null)));
  }

  private static List<String> checked(List<String> readers) {
    if (readers.size() > MOST_READERS) {
      throw HowdahException.overLimit(
          READERS.name(), "it is over the limit of " + MOST_READERS + " readers.");
    }
    for (String reader : readers) {
      if (reader.length() > LONGEST_READER || !Owners.isName(reader)) {
        throw HowdahException.invalid(
            READERS.name(),
            Messages.quote(reader)
                + " is neither the owner of a key, nor oidc: and the owner that a token names, nor *.");
      }
    }
    return readers.stream().distinct().toList();
  }
}
