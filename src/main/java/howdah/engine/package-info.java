/**
 * Values, vectors, expressions and the operators. With {@code format} and {@code task} it is the
 * job jar, which runs on Java 8 or later, so it uses no newer language feature.
 */
package howdah.engine;
