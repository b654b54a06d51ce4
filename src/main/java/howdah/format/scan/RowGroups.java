package howdah.format.scan;

import howdah.format.file.DataFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Consecutive row groups of one file. */
public final class RowGroups implements Serializable {
  private static final long serialVersionUID = 1;

  public final DataFile file;
  final String partition;

  /** The positions of the partition's cells that come from a column of the file, not a folder. */
  final List<Integer> keysInFile;

  public final int firstGroup;
  final int endGroup;

  /** How many of their rows are not deleted. */
  public final long rows;

  /** What the row groups before them take. In a text file, they start there. */
  final long bytesBefore;

  /** Null unless the file belongs to a table in the warehouse. */
  final @Nullable DeclaredFile declared;

  /** {@code partition} is the cells that follow the file's own, as a row of text, or empty. */
  public RowGroups(
      DataFile file,
      String partition,
      List<Integer> keysInFile,
      int firstGroup,
      int endGroup,
      long rows,
      long bytesBefore,
      @Nullable DeclaredFile declared) {
    this.bytesBefore = bytesBefore;
    this.declared = declared;
    this.file = file;
    this.partition = partition;
    this.keysInFile = new ArrayList<>(keysInFile);
    this.firstGroup = firstGroup;
    this.endGroup = endGroup;
    this.rows = rows;
  }
}
