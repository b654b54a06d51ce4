package howdah.program;

import static java.util.Objects.requireNonNull;

import howdah.storage.Column;
import howdah.text.Ids;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;

/**
 * A MapReduce jar with everything that one job passes to it, except its folders.
 *
 * @param arguments templates with {@link Placeholders}, as the values of {@code properties} are
 * @param values the text for each parameter that is not a table
 * @param tables the placeholder for each of the job's inputs in turn
 * @param deterministic whether its result may be reused
 */
public record Program(
    ProgramJar jar,
    List<String> arguments,
    SortedMap<String, String> properties,
    SortedMap<String, String> values,
    List<String> tables,
    List<Column> columns,
    String delimiter,
    boolean deterministic) {
  public static final String OUTPUT = "output";

  /** The settings by which Howdah finds, stops and clears up after a program's applications. */
  public static final Set<String> RESERVED_PROPERTIES = DriverSettings.RESERVED;

  /** Equal for programs that give the same result from the same inputs. */
  public String fingerprint() {
    Stream<String> settings =
        Stream.of(properties, values)
            .flatMap(each -> each.entrySet().stream())
            .map(each -> Ids.hash(each.getKey(), each.getValue()));
    return Ids.hash(
        jar.sha256(),
        jar.mainClass(),
        Ids.hash(arguments.toArray()),
        settings.toList(),
        tables,
        columns,
        delimiter);
  }

  boolean mentions(String placeholder) {
    return Stream.concat(arguments.stream(), properties.values().stream())
        .anyMatch(each -> Placeholders.namesIn(each).contains(placeholder));
  }

  /** Replaces each placeholder with its path in {@code folders}, or else its parameter's value. */
  String fill(String template, Map<String, String> folders) {
    return Placeholders.fill(
        template, name -> requireNonNull(folders.getOrDefault(name, values.get(name))));
  }
}
