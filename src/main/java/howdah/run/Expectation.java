package howdah.run;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an attempt's stages are to read and write. {@link Outputs} checks the attempt against it.
 *
 * @param stage the name of the stage whose output the attempt writes
 * @param last whether that stage ends the plan
 * @param reads the position in {@link Workload#tables} of each table that the attempt reads
 * @param parts how many part files the attempt writes
 * @param outputLimit the most bytes that the parts' rows may have together, as text
 * @param room the most bytes that the parts' files may have together, if that is known
 * @param share see {@link Attempt#share}
 * @param draft the folder that the parts go to, if they are to be published and not stored
 */
public record Expectation(
    String stage,
    boolean last,
    List<Integer> reads,
    int parts,
    long outputLimit,
    @Nullable Long room,
    double share,
    @Nullable String draft) {}
