"Julia's own account of a MethodError takes seconds to compile."
function golfcheck_describe(failure::Any)::String
    failure isa MethodError || return sprint(showerror, failure)
    types = String[]
    for argument in failure.args
        push!(types, string(typeof(argument)))
    end
    return "MethodError: no method matching $(failure.f)($(join(types, ", ")))"
end

# Names an uncaught error without its stack trace, which Julia takes seconds to prepare.
@static if isdefined(Base, :ExceptionStack)
    function Base.display_error(stack::Base.ExceptionStack)::Nothing
        failure = stack[end].exception
        while failure isa LoadError
            failure = failure.error
        end
        return println(stderr, "ERROR: ", golfcheck_describe(failure))
    end

    Base.scrub_repl_backtrace(stack::Base.ExceptionStack)::Base.ExceptionStack = stack
end
