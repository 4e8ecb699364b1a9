example: main.o kernel.o square.o
	nvcc -dlink kernel.o square.o -o link.o
	$(CXX) $^ link.o -L$(CUDA_HOME)/lib64 -lcudart -o $@

%.o: %.cu
	nvcc -dc $<

main.o: main.cpp
	$(CXX) -I$(CUDA_PATH)/include -c $<
