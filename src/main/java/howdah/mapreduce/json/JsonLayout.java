package howdah.mapreduce.json;

import howdah.mapreduce.row.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** How JSON objects are written as rows. Whoever makes it fills it in, and then leaves it. */
public final class JsonLayout implements Serializable {
  private static final long serialVersionUID = 1;

  /** The keys that are written, in order. A value that is not of its key's type comes out null. */
  public final Map<String, Type> written = new LinkedHashMap<>();

  /** The keys whose type the user gave, which makes a value that breaks it a bad row. */
  public final Set<String> given = new TreeSet<>();

  /** The strings that mean null, for each key. */
  public final Map<String, Set<String>> nullValues = new TreeMap<>();

  /** Whether a scan by the other has written and gathered what one by this would. */
  public boolean confirms(JsonLayout other) {
    return new ArrayList<>(written.entrySet()).equals(new ArrayList<>(other.written.entrySet()))
        && given.equals(other.given)
        && nullValues.equals(other.nullValues);
  }
}
