package howdah.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.engine.spelling.Unicode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.file.Partitioning;
import howdah.format.text.Names;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Folders named {@code key=value}, as Hive writes them. */
public final class PartitionFolders {

  private PartitionFolders() {}

  public static boolean isPartition(String folder) {
    return folder.indexOf('=') > 0;
  }

  /** Parses folders such as {@code a=1/b=2} into values by key. Hive's null becomes empty. */
  public static Map<String, String> pairsIn(String folders) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String folder : StringUtils.split(folders, '/')) {
      String[] pair = folder.split("=", 2);
      if (pairs.put(
              Unicode.normalize(unescape(pair[0]).strip()),
              pair[1].equals(Partitioning.HIVE_NULL) ? "" : unescape(pair[1]))
          != null) {
        throw HowdahException.invalid(
            "path",
            "the folders "
                + Messages.quote(folders)
                + " give one column two values. Give a path below the first.");
      }
    }
    return pairs;
  }

  /** Hive writes a character that a path cannot have as %XX. A plus sign is itself. */
  private static String unescape(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }

  /** Whether one of the folders gives this column. */
  public static boolean hasKey(String folders, String column) {
    return Names.indexOf(List.copyOf(pairsIn(folders).keySet()), column) >= 0;
  }
}
