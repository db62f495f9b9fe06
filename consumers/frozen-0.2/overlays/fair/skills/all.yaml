juggling: { needs: [brewing] }
