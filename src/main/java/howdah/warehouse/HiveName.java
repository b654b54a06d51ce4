package howdah.warehouse;

import static java.util.Objects.requireNonNullElse;

import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.text.Text;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table's name in the metastore, which keeps it in lower case. */
public record HiveName(String database, String table) {
  private static final Pattern VALID = Pattern.compile("(?:(\\w{1,128})\\.)?(\\w{1,256})");

  /** A name with no database is in {@code default}. A refusal blames {@code field}. */
  public static HiveName parse(String field, String given) {
    Matcher parts = VALID.matcher(Text.lower(given));
    if (!parts.matches()) {
      throw HowdahException.invalid(
          field, Messages.quote(given) + " is not database.table, each of letters, digits and _.");
    }
    return new HiveName(requireNonNullElse(parts.group(1), "default"), parts.group(2));
  }

  @Override
  public String toString() {
    return database + "." + table;
  }
}
