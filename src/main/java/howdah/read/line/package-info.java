/**
 * Judges the lines of a CSV file, so that each is accounted for and none is skipped on a guess.
 *
 * <p>The evidence is a {@code Sample} of the first lines, the {@code Body} that sums up what their
 * columns hold, and {@code FirstLines}, which compares each line with the body. From these {@code
 * Delimiters}, {@code Preamble} and {@code Header} settle the file's {@link
 * howdah.read.line.Shape}. While the file is read, {@code CandidateRows} sorts each line by that
 * shape, {@code Ending} judges the last ones, and {@code BadRows} asks about those that do not fit.
 */
package howdah.read.line;
