/** The auto-configuration for Spring Boot. It has no API. */
@NullMarked
package io.warpbay.springboot;

import org.jspecify.annotations.NullMarked;
