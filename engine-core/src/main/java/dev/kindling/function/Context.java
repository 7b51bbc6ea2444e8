package dev.kindling.function;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a parameter that is no SQL argument, and is made once in each task by its class's public constructor, which
 * takes the {@link CallSite} or nothing. It holds what the types imply, such as a scale, or scratch space.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Context {}
