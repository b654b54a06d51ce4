package howdah.storage;

import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * The hidden folders of a publication, which lie among the user's and are swept with its storage.
 * Their names hide them from Hive, Spark and Howdah.
 *
 * @param draft holds the new files until they are moved into place
 */
public record DraftFolders(String draft) {
  public static DraftFolders in(String parent, String storage) {
    return new DraftFolders(new Path(parent, "_howdah-" + storage).toString());
  }

  public Path written() {
    return new Path(draft);
  }

  /** Holds the folders that the new ones have replaced. */
  public Path replaced() {
    return new Path(draft + "-old");
  }

  /** The name that {@link #replaced} takes when a publication is undone. */
  public Path undone() {
    return new Path(draft + "-undone");
  }

  List<Path> all() {
    return List.of(written(), replaced(), undone());
  }
}
