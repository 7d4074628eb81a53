# Divides with Julia's own operator: driver.jl FORMAT IN OUT. See driver.cpp.
format, source, target = ARGS
values = reinterpret(format == "f32" ? ComplexF32 : ComplexF64, read(source))
write(target, values[1:2:end] ./ values[2:2:end])
println(VERSION)
