/**
 * The job jar. It runs inside clusters on Java 8 or later, so it uses no newer language feature.
 * Its passes need only the JDK, Hadoop and RE2/J. The libraries of other formats are in a second
 * jar, which only the stages that read or write those formats get.
 */
package howdah.engine;
