package howdah.jobtype.defined;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.engine.value.Decimal;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.text.Names;
import howdah.jobtype.plan.Field;
import howdah.jobtype.plan.Fields;
import howdah.program.Program;
import howdah.sql.relation.Relation;
import howdah.storage.Column;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The part of a definition that says how to run a jar, and how to read what it writes. */
final class ProgramDefinition {
  private static final Field<String> JAR =
      Field.exactText(
              "jar",
              "Its path in HDFS, within the folders that you may read. It is copied when the type is put.")
          .required();
  private static final Field<String> MAIN_CLASS =
      Field.text("mainClass", "By default the one that the jar names.");
  private static final Field<List<String>> ARGUMENTS =
      Field.custom(
              "arguments",
              Field.texts(
                      "", "With {input}, {output} and each parameter's {name}. No shell sees them.")
                  .schema(),
              ProgramDefinition::readArguments)
          .withDefault(List.of());
  private static final Field<SortedMap<String, String>> PROPERTIES =
      Field.custom(
              "properties",
              Field.textsByName(
                      "", "Hadoop's settings for it. Their values may have the same placeholders.")
                  .schema(),
              ProgramDefinition::readProperties)
          .withDefault(Map.of());
  private static final Field<List<String>> COLUMNS =
      Field.texts("columns", "Those of its output, each as name:type.").required();
  private static final Field<String> DELIMITER =
      Field.exactText("delimiter", "What stands between the cells of a line.").withDefault("\t");
  static final Field<Boolean> DETERMINISTIC =
      Field.flag(
              "deterministic",
              "Whether a program always gives the same rows for the same input, so that its results may be reused.")
          .withDefault(false);
  static final List<Field<?>> FIELDS =
      List.of(JAR, MAIN_CLASS, ARGUMENTS, PROPERTIES, COLUMNS, DELIMITER, DETERMINISTIC);

  final String jar;
  final @Nullable String mainClass;
  final List<String> arguments;
  final SortedMap<String, String> properties;
  final List<Column> columns;
  final String delimiter;
  final boolean deterministic;

  ProgramDefinition(Fields fields) {
    jar = fields.get(JAR);
    mainClass = fields.find(MAIN_CLASS).orElse(null);
    arguments = fields.get(ARGUMENTS);
    properties = fields.get(PROPERTIES);
    columns =
        fields.get(COLUMNS).stream().map(each -> Column.parse(fields.path(COLUMNS), each)).toList();
    delimiter = fields.get(DELIMITER);
    deterministic = fields.get(DETERMINISTIC);
    if (!Names.distinct(Column.names(columns)).equals(Column.names(columns))) {
      throw HowdahException.invalid(fields.path(COLUMNS), "two columns have the same name.");
    } else if (delimiter.isEmpty() || delimiter.contains("\n")) {
      throw HowdahException.invalid(
          fields.path(DELIMITER), "give at least one character, and no line feed.");
    }
  }

  /** The texts that may hold placeholders: the arguments, and then the properties' values. */
  List<String> templates() {
    return Relation.concat(arguments, properties.values());
  }

  private static List<String> readArguments(String path, JsonNode list) {
    if (!list.isArray()) {
      throw HowdahException.invalid(
          path,
          "give a list with a string for each argument, such as [\"{input}\", \"{output}\"].");
    }
    return IntStream.range(0, list.size())
        .mapToObj(i -> readScalar(path + "[" + i + "]", list.get(i)))
        .toList();
  }

  private static SortedMap<String, String> readProperties(String path, JsonNode object) {
    if (!object.isObject()) {
      throw HowdahException.invalid(path, "give an object of Hadoop's settings.");
    }
    SortedMap<String, String> properties = new TreeMap<>();
    object.forEachEntry(
        (name, value) -> {
          if (!name.matches("\\p{Graph}+") || Program.RESERVED_PROPERTIES.contains(name)) {
            throw HowdahException.invalid(
                path, Messages.quote(name) + " is not a setting that a program may be given.");
          }
          properties.put(name, readScalar(path + "." + name, value));
        });
    return properties;
  }

  /** A number or a boolean needs no quotes. */
  private static String readScalar(String path, JsonNode value) {
    if (value.isBigDecimal() && Decimal.mayBeGiven(value.decimalValue())) {
      return value.decimalValue().toPlainString();
    }
    return value.isNumber() || value.isBoolean()
        ? value.asText()
        : Field.readExactText(path, value);
  }
}
