/** The rounds of {@code with recursive}. */
package howdah.engine.recursion;
