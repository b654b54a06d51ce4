package howdah.table;

import howdah.engine.spelling.Unicode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.settings.Owners;
import howdah.settings.Settings;
import howdah.text.Text;
import java.util.regex.Pattern;

/**
 * A table's name, and whose it is.
 *
 * @param owner as the database stores it
 * @param name in lower case
 */
public record TableName(String owner, String name) {
  private static final Pattern VALID =
      Pattern.compile(
          "(?!ds_|job_)(?=.{1,128}$)[\\p{L}\\p{M}\\p{N}_]+(\\.[\\p{L}\\p{M}\\p{N}_]+)?");

  /** Whether a job's input is the id of a dataset or a job, and so no table's name. */
  public static boolean isId(String input) {
    return input.startsWith("ds_") || input.startsWith("job_");
  }

  /**
   * The name of one of the owner's own tables, which need not exist. A refusal blames {@code
   * field}.
   */
  public static TableName checked(String owner, String field, String given) {
    TableName name = of(owner, given);
    if (!VALID.matcher(name.name).matches()) {
      throw HowdahException.invalid(
          field,
          "a table's name is up to 128 letters, digits and _, with at most one dot inside, and starts with neither ds_ nor job_. "
              + Messages.quote(given)
              + " is not.");
    }
    return name;
  }

  static TableName of(String owner, String given) {
    return new TableName(owner, Text.lower(Unicode.normalize(given)));
  }

  /** Reads {@code name} as one of the caller's own, or {@code owner/name} as another's. */
  public static TableName parse(String caller, String given, Settings settings) {
    int slash = given.lastIndexOf('/');
    return of(
        slash < 0 ? caller : Owners.stored(given.substring(0, slash), settings),
        given.substring(slash + 1));
  }

  /** The inverse of {@link #parse}. */
  public String shownTo(String caller) {
    return owner.equals(caller) ? name : Owners.shown(owner) + "/" + name;
  }
}
